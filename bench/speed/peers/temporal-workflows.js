import { proxyActivities, proxyLocalActivities } from '@temporalio/workflow';

const OPTIONS = { startToCloseTimeout: '1 minute' };

async function inARow({ next }, count) {
  let done = 0;
  for (let step = 0; step < count; step++) done = await next(done);
  return done;
}

export const ordinary = (count) => inARow(proxyActivities({ ...OPTIONS, allowEagerDispatch: true }), count);
export const local = (count) => inARow(proxyLocalActivities(OPTIONS), count);

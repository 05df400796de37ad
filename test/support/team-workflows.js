import { ApplicationFailure, condition, defineSignal, setHandler } from '@temporalio/workflow';

export async function deploy({ service, holds }) {
  let isReleased = !holds;
  setHandler(defineSignal('release'), () => void (isReleased = true));
  await condition(() => isReleased);
  if (service === 'broken') throw ApplicationFailure.nonRetryable('the canary is unhealthy');
  return { deployed: service };
}

export function subtract(left, right) {
  return Promise.resolve(left - right);
}

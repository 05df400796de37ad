// A second worker on the same data folder. It makes the calls that its parent sends.
import { register } from 'node:module';

register('./typescript-hooks.mjs', import.meta.url);
const { connect } = await import('./connect.js');
const worker = await connect(process.env.DATA_DIR);

process.on('message', async ({ tool, args }) => {
  const work = tool ? worker.call(tool, args) : worker.stop();
  process.send(
    await work.then(
      (result) => ({ result }),
      (error) => ({ error: error.message }),
    ),
  );
});
process.on('disconnect', () => process.exit());
process.send('ready');

import { removeDataDir } from '../../dist/src/platform/host/server-folder.js';
import { stopOurServers } from '../../dist/src/platform/host/stop-server.js';

export default async function stopServers() {
  const { folder } = globalThis.launchgateServers;
  await stopOurServers(folder, 5000);
  await removeDataDir(folder);
}

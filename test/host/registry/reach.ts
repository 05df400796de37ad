import { Config } from '../../../src/platform/config/load-config.js';
import { ConfigFile } from '../../../src/platform/config/schema.js';
import { Registry } from '../../../src/registry/registry.js';
import { survey } from '../../../src/registry/survey.js';
import { Peer } from '../../support/mcp-peer.js';
import { atEnd, scratchFolder } from '../scratch.js';

/** A registry with one server, `it`, and no database. */
export function registryOf(settings, { env = {}, builtIn = [], folder = scratchFolder() } = {}) {
  const registry = new Registry(new Config(ConfigFile.parse({ mcpServers: { it: settings } }), folder, env), builtIn);
  atEnd(() => registry.stop());
  const reach = (since = 0) => registry.reach('default', 'it', since);
  /** Connects, and gives a function that calls over that very connection. */
  const connect = async (since = 0) => {
    const reached = await reach(since);
    if (reached.status !== 'available') throw new Error(reached.reason);
    return (name, args = {}, more = {}) =>
      reached.connection.call({ tool: reached.tools.get(name), args, meta: {}, openMs: 60_000, ...more });
  };
  const view = async (patienceMs = 60_000) => (await survey(registry, { names: ['it'], patienceMs }))[0].server;
  return { registry, folder, reach, connect, view };
}

export async function startPeer(options?) {
  const peer = await Peer.start(options);
  atEnd(() => peer.stop());
  return peer;
}

export function deferred() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}

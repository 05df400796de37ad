import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { findProgram } from '../../src/platform/host/find-program.js';
import { runProgram } from '../../src/platform/host/run-program.js';
import { need, setUp } from '../../src/platform/host/set-up.js';
import { readFiles } from '../../tools/website/text-files.js';
import { playContainers, type Container } from './played-containers.js';

export const composeRequirement = {
  id: 'docker-compose',
  title: 'Docker Compose',
  sources: [
    { via: 'conda', packages: ['docker-compose'] },
    { via: 'brew', packages: ['docker-compose'] },
  ],
  async find({ conda }) {
    const program = await findProgram('docker-compose', { folders: [conda && join(conda, 'bin')] });
    // Version 1 is another program, with no JSON output.
    return program && !/^1\./.test(await runProgram(program, ['version', '--short'])) ? program : undefined;
  },
};

async function containerOf(project, name): Promise<Container> {
  const { environment, entrypoint, secrets, volumes } = project.services[name];
  const files = secrets.map(({ source, target }) => [target, readFileSync(project.secrets[source].file, 'utf8')]);
  for (const { source, target } of volumes.filter(({ type }) => type === 'bind')) {
    files.push(...(await readFiles(pathToFileURL(source))).map(({ path, content }) => [join(target, path), content]));
  }
  return { env: environment, command: entrypoint, files: Object.fromEntries(files) };
}

/** An engine on a socket of the test's own. It does not listen until `start`. */
export async function dockerStandIn(folder: string) {
  await setUp([composeRequirement], { yes: true });
  const socket = join(folder, 'docker.sock');
  const running = new Map();
  /** Each "up" and "down", with the project as the real Compose resolved it. */
  const asked = [];

  async function handle(verb, { project, flags }) {
    asked.push({ verb, project, flags });
    if (verb === 'down') return running.get(project.name)?.stop();
    if (running.has(project.name)) return;
    const [database, provision, wordpress] = await Promise.all(
      ['database', 'provision', 'wordpress'].map((name) => containerOf(project, name)),
    );
    const port = Number(project.services.wordpress.ports[0].published);
    const site = { databaseHost: 'database', database, provision, wordpress, port };
    running.set(project.name, await playContainers(folder, 'docker', site));
  }
  const engine = createServer(async (request, response) => {
    if (request.url === '/version') return response.end('{"Version": "stand-in"}');
    await handle(request.url.slice(1), await json(request)).then(
      () => response.end(),
      (error) => response.writeHead(500).end(error.stack),
    );
  });

  const wrapper = fileURLToPath(new URL('compose-stand-in.js', import.meta.url));
  return {
    settings: { socket, compose: [process.execPath, wrapper, await need(composeRequirement)] },
    asked,
    start: () => once(engine.listen(socket), 'listening'),
    async stop() {
      engine.close();
      for (const site of running.values()) await site.stop();
    },
  };
}

// node compose-stand-in.js REAL_COMPOSE ARGS...: the real Compose reads the project. What it would then ask of an
// engine, "up" or "down", is sent whole to the stand-in that listens at DOCKER_HOST.
import { execFileSync } from 'node:child_process';
import { Client } from 'undici';

const [compose, ...args] = process.argv.slice(2);
const at = args.findIndex((word) => !word.startsWith('-'));
if (args[at] === 'config') {
  execFileSync(compose, args, { stdio: 'inherit' });
} else {
  // Compose refuses a flag that it does not know before it prints its help.
  execFileSync(compose, [...args, '--help']);
  const project = JSON.parse(execFileSync(compose, [...args.slice(0, at), 'config', '--format=json']));
  const engine = new Client('http://localhost', { socketPath: process.env.DOCKER_HOST.replace('unix://', '') });
  const body = JSON.stringify({ project, flags: args.slice(at + 1) });
  const answer = await engine.request({ method: 'POST', path: `/${args[at]}`, body });
  process.stderr.write(await answer.body.text());
  process.exitCode = answer.statusCode === 200 ? 0 : 1;
  await engine.close();
}

// Stands in for a coding agent. It does what the lines of its prompt say: "write FILE TEXT", "say TEXT", "show FILE",
// "env FILE", "commit", "daemon PID_FILE", "wait FILE" and "exit CODE".
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const prompt = process.argv[2] ?? (await text(process.stdin));
const git = (...args) => execFileSync('git', ['-c', 'user.name=Agent', '-c', 'user.email=agent@example.com', ...args]);

for (const line of prompt.split('The change:')[1].split('\n')) {
  const [verb, first, ...rest] = line.trim().split(' ');
  if (verb === 'write') writeFileSync(first, `${rest.join(' ')}\n`);
  if (verb === 'say') console.log(first, ...rest);
  if (verb === 'show') console.log(readFileSync(first, 'utf8'));
  if (verb === 'env') writeFileSync(first, Object.keys(process.env).join('\n'));
  if (verb === 'commit') git('commit', '--all', '--message', 'By the agent');
  if (verb === 'daemon') {
    const daemon = spawn('sleep', ['100'], { detached: true, stdio: ['ignore', 'ignore', 'inherit'] });
    daemon.unref();
    writeFileSync(first, String(daemon.pid));
  }
  for (let tries = 0; verb === 'wait' && !existsSync(first) && tries < 2000; tries++) await sleep(50);
  if (verb === 'exit') process.exit(Number(first));
}

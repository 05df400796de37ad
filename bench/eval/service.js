import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../dist/src/platform/host/ports.js';
import { removeDataDir } from '../../dist/src/platform/host/server-folder.js';
import { BIN } from '../../dist/src/platform/package-root.js';

/** Runs `work` with a function that posts to `analyze` of a fresh `launchgate dev`, configured by `configure(folder)`. */
export async function withService(configure, work) {
  const folder = mkdtempSync(join(tmpdir(), 'launchgate-eval-'));
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'launchgate.json'), JSON.stringify(configure(folder)));
  const [port, key] = [await freePort(), randomUUID()];
  const { DATABASE_URL, TEMPORAL_ADDRESS, ...env } = process.env;
  const dev = spawn(process.execPath, [BIN, 'dev', '--no-worker', '--port', port, '--data-dir', 'data'], {
    cwd: folder,
    env: { ...env, LAUNCHGATE_ADMIN_KEY: key },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(dev, 'exit');
  try {
    await new Promise((resolve, reject) => {
      let said = '';
      dev.stderr.on('data', (chunk) => (said += chunk).includes('Launchgate is ready') && resolve());
      exited.then(() => reject(new Error(said)));
    });
    return await work(async (body) => {
      const request = { method: 'POST', headers: { authorization: `Bearer ${key}` }, body: JSON.stringify(body) };
      const response = await fetch(`http://127.0.0.1:${port}/v1/projects/analyze`, request);
      if (response.status !== 201) throw new Error(`${JSON.stringify(body)}: ${await response.text()}`);
      return response.json();
    });
  } finally {
    dev.kill();
    await exited;
    await removeDataDir(join(folder, 'data'));
    await removeDataDir(folder);
  }
}

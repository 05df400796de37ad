import { chmodSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'launchgate-test-')));
  // Under root, the servers run as another user.
  chmodSync(folder, 0o755);
  return folder;
}

export function withDatabaseName(url, name) {
  return Object.assign(new URL(url), { pathname: `/${name}` }).href;
}

/** One statement on a connection of its own. Returns the rows. */
export async function query(url, text, values) {
  const client = new pg.Client({ connectionString: url });
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

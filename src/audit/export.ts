import { createWriteStream } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { PlanEvent } from '../domain/chain.js';
import { messageOf } from '../domain/refusal.js';

export const EXPORT_FORMATS = ['jsonl', 'sqlite'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

type Pages = AsyncIterable<readonly PlanEvent[]>;

const SQLITE_SCHEMA = `
CREATE TABLE events (
  id TEXT NOT NULL, plan_id TEXT NOT NULL, seq INTEGER NOT NULL, type TEXT NOT NULL, at TEXT NOT NULL,
  actor TEXT NOT NULL, trace_id TEXT NOT NULL, data TEXT NOT NULL, prev_hash TEXT, hash TEXT NOT NULL,
  PRIMARY KEY (plan_id, seq)
);
CREATE INDEX events_by_trace ON events (trace_id);
CREATE INDEX events_by_type ON events (type, at);
CREATE VIEW decisions AS
  SELECT plan_id, seq, at, trace_id,
    json_extract(data, '$.kind') AS kind, json_extract(data, '$.subject') AS subject,
    json_extract(data, '$.chosen') AS chosen, json_extract(data, '$.reason') AS reason,
    json_extract(data, '$.alternatives') AS alternatives
  FROM events WHERE type = 'decision.recorded';
`;

/** The file appears only once it is whole, so an export that broke off cannot pass for a complete one. */
export async function exportToFile(pages: Pages, file: string, format: ExportFormat): Promise<void> {
  const draft = `${file}.${process.pid}.tmp`;
  await writeFile(draft, '', { mode: 0o600 }).catch((cause: unknown) => {
    throw new Error(`Cannot write ${file}: ${messageOf(cause)}`, { cause });
  });
  try {
    await (format === 'sqlite' ? writeSqlite(pages, draft) : writeJsonLines(pages, createWriteStream(draft)));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

export function writeJsonLines(pages: Pages, output: Writable): Promise<void> {
  return pipeline(async function* () {
    for await (const events of pages) yield events.map((event) => `${JSON.stringify(event)}\n`).join('');
  }, output);
}

async function writeSqlite(pages: Pages, file: string): Promise<void> {
  const { default: sqlite } = await import('node-sqlite3-wasm');
  const database = new sqlite.Database(file);
  try {
    database.exec(`BEGIN; ${SQLITE_SCHEMA}`);
    const insert = database.prepare('INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
    try {
      for await (const events of pages) {
        for (const { id, plan_id, seq, type, at, actor, trace_id, data, prev_hash, hash } of events)
          insert.run([id, plan_id, seq, type, at, actor, trace_id, JSON.stringify(data), prev_hash, hash]);
      }
    } finally {
      insert.finalize();
    }
    database.exec('COMMIT');
  } finally {
    database.close();
  }
}

import { z } from 'zod';
import type { ToolCall } from '../tool-call.js';
import type { Sql } from '../tool-database.js';
import type { Picture } from './engine.js';
import type { Targets } from './style/read-instruction.js';

export interface NewVersion extends Picture {
  diagram_id: string;
  version: number;
  /** Null for the first, which is the drawing. Every later one is a styling. */
  instruction: string | null;
  /** What was done, in words. */
  summary: string;
  /** What it styled, for a later "it". */
  focus: Targets | null;
  /** The versions that an undo and a redo bring back. */
  undo_to: number | null;
  redo_to: number | null;
}

export interface Version extends NewVersion {
  plan_id: string | null;
}

export interface Styling {
  diagram_id: string;
  version: number;
  plan_id: string | null;
  step_id: string | null;
  call_audit_id: string | null;
  instruction: string;
  summary: string;
  before: string;
  after: string;
  created_at: Date;
}

const MOST_STYLINGS = 1000;
const isId = (id: string): boolean => z.guid().safeParse(id).success;

/** One tenant's diagrams. A version is only ever added, so the versions are the styling audit too. */
export class Versions {
  constructor(
    private readonly sql: Sql,
    private readonly tenant: string,
  ) {}

  /** The latest, unless `version` names one. */
  async find(id: string, version?: number): Promise<Version | undefined> {
    if (!isId(id)) return undefined;
    const [found] = await this.sql.query<Version>(
      `SELECT * FROM diagram_versions WHERE tenant = $1 AND diagram_id = $2 AND ($3::integer IS NULL OR version = $3)
       ORDER BY version DESC LIMIT 1`,
      [this.tenant, id, version],
    );
    return found;
  }

  /**
   * Stores what `make` gives, once for each idempotency key. Where another call took the version's number first,
   * `make` is asked again, and so builds on that call's version.
   */
  async addOnce(call: ToolCall, make: () => Promise<NewVersion>): Promise<Version> {
    for (;;) {
      call.signal.throwIfAborted();
      const version = (await this.madeBefore(call)) ?? (await this.insert(call, await make()));
      if (version) return version;
    }
  }

  /** Oldest first. */
  async stylings(of: { diagram_id: string } | { plan_id: string }): Promise<Styling[]> {
    const [column, id] = 'plan_id' in of ? ['plan_id', of.plan_id] : ['diagram_id', of.diagram_id];
    if (!isId(id)) return [];
    const newest = await this.sql.query<Styling>(
      `SELECT new.diagram_id, new.version, new.plan_id, new.step_id, new.call_audit_id, new.instruction, new.summary,
              old.source AS before, new.source AS after, new.created_at
       FROM diagram_versions new JOIN diagram_versions old
         ON (old.tenant, old.diagram_id, old.version) = (new.tenant, new.diagram_id, new.version - 1)
       WHERE new.tenant = $1 AND new.${column} = $2 ORDER BY new.created_at DESC, new.version DESC LIMIT $3`,
      [this.tenant, id, MOST_STYLINGS],
    );
    return newest.reverse();
  }

  /** The plans that made or styled these diagrams. */
  async plansOf(ids: readonly string[]): Promise<(string | null)[]> {
    const rows = await this.sql.query<Pick<Version, 'plan_id'>>(
      'SELECT DISTINCT plan_id FROM diagram_versions WHERE tenant = $1 AND diagram_id = ANY ($2)',
      [this.tenant, ids],
    );
    return rows.map(({ plan_id }) => plan_id);
  }

  /** The step's result will name the try that answered, so the version is tied to this one from now on. */
  private async madeBefore({ idempotencyKey, auditId }: ToolCall): Promise<Version | undefined> {
    const [found] = await this.sql.query<Version>(
      'UPDATE diagram_versions SET call_audit_id = $3 WHERE tenant = $1 AND idempotency_key = $2 RETURNING *',
      [this.tenant, idempotencyKey, auditId],
    );
    return found;
  }

  private async insert(call: ToolCall, made: NewVersion): Promise<Version | undefined> {
    const { diagram_id, version, instruction, summary, source, svg, parts, focus, undo_to, redo_to } = made;
    const row = {
      ...{ tenant: this.tenant, diagram_id, version, instruction, summary, source, svg, undo_to, redo_to },
      ...{ parts: JSON.stringify(parts), focus: focus && JSON.stringify(focus) },
      ...{ plan_id: call.planId, step_id: call.stepId, call_audit_id: call.auditId },
      idempotency_key: call.idempotencyKey,
    };
    const columns = Object.keys(row);
    const [inserted] = await this.sql.query<Version>(
      `INSERT INTO diagram_versions (${columns.join()}) VALUES (${columns.map((_, at) => `$${at + 1}`).join()})
       ON CONFLICT DO NOTHING RETURNING *`,
      Object.values(row),
    );
    return inserted;
  }
}

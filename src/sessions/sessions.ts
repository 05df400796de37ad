import { randomUUID } from 'node:crypto';
import type { DataSource } from 'typeorm';
import { z } from 'zod';
import { hasRole, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { outputOf } from '../plans/outputs.js';
import { objectiveFrom } from '../planner/describe-plan.js';
import { pageOf, positionIn, type Page } from '../platform/paging.js';
import { insertRows } from '../platform/rows.js';
import { MessageRow, SessionRow } from './session.rows.js';
import type { SessionQuery, SessionSummary } from './session.schema.js';

/** The answer or output by which a capsule says which repository it is about. */
const REPOSITORY = "'repo_path'";

const HAS_TEXT = `(strpos(lower(concat_ws(' ', title, about)), lower($3)) > 0 OR EXISTS (
  SELECT FROM session_messages message JOIN project_plans plan ON plan.id = plan_id
  WHERE message.session_id = session.id
    AND strpos(lower(concat_ws(' ', text, ${outputOf("'reply'")} #>> '{}')), lower($3)) > 0))`;

const isRepository = (path: string): string =>
  `rtrim($4, '/') IN (rtrim(${path}, '/'), substring(${path} FROM '([^/]+)/*$'))`;

const HAS_REPOSITORY = `(${isRepository('about')} OR EXISTS (
  SELECT FROM project_plans plan LEFT JOIN project_plan_answers ON plan_id = plan.id AND question_id = ${REPOSITORY},
    unnest(ARRAY[value #>> '{}', ${outputOf(REPOSITORY)} #>> '{}']) path
  WHERE plan.tenant = session.tenant AND plan.session_id = session.id::text AND in_session AND ${isRepository('path')}))`;

/** Sessions and their messages as they are stored. A session is its owner's: an admin may read it, and nobody else. */
export class Sessions {
  constructor(private readonly database: DataSource) {}

  async create({ tenant, subject }: Principal, title?: string | null): Promise<SessionSummary> {
    const now = new Date();
    const session: SessionRow = {
      id: randomUUID(),
      tenant,
      owner: subject,
      title: title ?? null,
      about: null,
      opened_by: null,
      turn: null,
      turn_expires_at: null,
      created_at: now,
      updated_at: now,
    };
    await insertRows(this.database.manager, SessionRow, [session]);
    return summaryOf(session);
  }

  async read(actor: Principal, id: string): Promise<SessionSummary> {
    const session = await this.find(actor, id);
    if (session && (session.owner === actor.subject || hasRole(actor, 'admin'))) return summaryOf(session);
    throw new Refusal('not_found', 'There is no such session. GET /v1/sessions lists those that you may read.');
  }

  /** False for an id that names no session, and is only a label. Refuses someone else's session. */
  async isOwn(actor: Principal, id: string): Promise<boolean> {
    const session = await this.find(actor, id);
    if (session && session.owner !== actor.subject)
      throw new Refusal('forbidden', "That session is someone else's. Start your own with POST /v1/sessions.");
    return session?.id === id;
  }

  /** The most recently used first. */
  async list(actor: Principal, { q, repository, owner, limit, cursor }: SessionQuery): Promise<Page<SessionSummary>> {
    const [before, beforeId] = positionIn(cursor, z.tuple([z.iso.datetime(), z.guid()])) ?? [];
    const only = hasRole(actor, 'admin') ? null : actor.subject;
    const rows = await this.database.query<SessionRow[]>(
      `SELECT * FROM sessions session
       WHERE tenant = $1 AND ($2::text IS NULL OR owner = $2) AND ($5::text IS NULL OR owner = $5)
         AND ($3::text IS NULL OR ${HAS_TEXT}) AND ($4::text IS NULL OR ${HAS_REPOSITORY})
         AND ($6::timestamptz IS NULL OR (updated_at, id) < ($6, $7::uuid))
       ORDER BY updated_at DESC, id DESC LIMIT $8`,
      [actor.tenant, only, q || null, repository || null, owner, before, beforeId, limit + 1],
    );
    return pageOf(rows.map(summaryOf), limit, (last) => [last.updated_at, last.session_id]);
  }

  /** `is_latest`: no later message went to the same plan. */
  messagesAfter(id: string, seq: number, limit: number): Promise<(MessageRow & { is_latest: boolean })[]> {
    return this.database.query(
      `SELECT *, NOT EXISTS (SELECT FROM session_messages WHERE plan_id = message.plan_id AND seq > message.seq) AS is_latest
       FROM session_messages message WHERE session_id = $1 AND seq > $2 ORDER BY seq LIMIT $3`,
      [id, seq, limit],
    );
  }

  lastMessage(session_id: string): Promise<MessageRow | null> {
    return this.database.manager.findOne(MessageRow, { where: { session_id }, order: { seq: 'DESC' } });
  }

  messageWithKey(session_id: string, idempotency_key: string): Promise<MessageRow | null> {
    return this.database.manager.findOneBy(MessageRow, { session_id, idempotency_key });
  }

  async append(message: MessageRow): Promise<void> {
    await this.database.transaction(async (sql) => {
      await insertRows(sql, MessageRow, [message]);
      await sql.query('UPDATE sessions SET updated_at = $2, title = coalesce(title, $3) WHERE id = $1', [
        message.session_id,
        message.created_at,
        objectiveFrom(message.text),
      ]);
    });
  }

  private async find({ tenant }: Principal, id: string): Promise<SessionRow | null> {
    return z.guid().safeParse(id).success ? this.database.manager.findOneBy(SessionRow, { tenant, id }) : null;
  }
}

function summaryOf({ id, title, owner, created_at, updated_at }: SessionRow): SessionSummary {
  return { session_id: id, title, owner, created_at: created_at.toISOString(), updated_at: updated_at.toISOString() };
}

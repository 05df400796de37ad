import type { DataSource } from 'typeorm';
import { INLINE, type Capsule } from '../domain/capsule/schema.js';
import { allQuestions } from '../domain/capsule/structure.js';
import type { Json, JsonObject } from '../domain/json.js';
import { clipped, visible } from '../domain/wording.js';
import type { Consultation } from '../model/model.js';
import type { PlanRow } from '../plans/tables/index.js';
import { answerKey, type Failure } from './learner.js';
import { everyoneIn, type Memories, type Reader } from './memories.js';

type Asking = Pick<PlanRow, 'id' | 'tenant' | 'requester' | 'session_id'>;

const MOST_LESSONS = 3;
const MOST_FOR_A_MODEL = 5;

/** What the past has to say about a plan that is being drafted. */
export class Recall {
  constructor(
    private readonly database: DataSource,
    private readonly memories: Memories,
  ) {}

  /** Answers to the capsule's `remember` questions, from this session and from the requester's completed plans. */
  async answers(plan: Asking, capsule: Capsule): Promise<{ session: JsonObject; memory: JsonObject }> {
    const ids =
      capsule.id === INLINE ? [] : allQuestions(capsule).flatMap(({ id, remember }) => (remember ? [id] : []));
    if (ids.length === 0) return { session: {}, memory: {} };
    const keys = ids.map((id) => answerKey(plan.requester, id));
    const readers = capsule.access?.read ?? null;
    const fromNoNarrower = `plan_id IN (SELECT id FROM project_plans WHERE id = memories.plan_id AND ${noNarrowerThan('$9')})`;
    const remembered = await this.memories.select(
      readerOf(plan),
      { kind: 'answer' },
      `AND key = ANY ($8) AND ${fromNoNarrower}`,
      [keys, readers],
    );
    const said = await this.database.query<{ question_id: string; value: Json }[]>(
      `SELECT DISTINCT ON (question_id) question_id, value FROM project_plans plan JOIN project_plan_answers ON plan_id = plan.id
       WHERE plan.tenant = $1 AND session_id = $2 AND requester = $3 AND plan.id <> $4 AND capsule <> '${INLINE}'
         AND question_id = ANY ($5) AND source IN ('user', 'prompt') AND json_typeof(value) <> 'object' AND ${noNarrowerThan('$6')}
       ORDER BY question_id, created_at DESC`,
      [plan.tenant, plan.session_id, plan.requester, plan.id, ids, readers],
    );
    const byId = (answers: typeof said): JsonObject =>
      Object.fromEntries(answers.map(({ question_id, value }) => [question_id, value]));
    return { session: byId(said), memory: byId(remembered.map(({ data }) => data as (typeof said)[number])) };
  }

  /** The failures of the last such plan, and the lessons that people wrote about its capsule or tools. */
  async risks(plan: Asking, capsule: Capsule, tools: readonly string[]): Promise<string[]> {
    const topics = [...(capsule.id === INLINE ? [] : [capsule.id]), ...tools];
    const newest = (kind: string, most: number): string =>
      `(SELECT id FROM memories WHERE tenant = $1 AND topic = wanted AND kind = '${kind}' 
        AND (readers IS NULL OR (subject = $2 AND kind = 'outcome' AND ${noNarrowerThan('$9')}))
        ORDER BY created_at DESC LIMIT ${most})`;
    const entries = await this.memories.select(
      readerOf(plan),
      {},
      `AND id IN (SELECT id FROM unnest($8::text[]) wanted, LATERAL (${newest('outcome', 1)} UNION ALL ${newest('lesson', MOST_LESSONS)}) entry)
       ORDER BY kind DESC, created_at DESC`,
      [topics, capsule.access?.read ?? null],
    );
    return entries.flatMap(({ kind, subject, text, data, created_at }) => {
      if (kind === 'lesson') return [`A lesson from ${subject}: ${clipped(visible(text), 300)}`];
      const { failures } = data as { failures: Failure[] };
      return failures.map(
        ({ step, tool, message }) => `Last time (${created_at.slice(0, 10)}), ${step} (${tool}) failed: ${message}`,
      );
    });
  }

  /** Entries that bear on the prompt, for a model to read. It may copy any of them into a plan, so all are public. */
  async about(plan: Asking, prompt: string, consultation: Consultation): Promise<string[]> {
    const entries = await this.memories.search(everyoneIn(plan.tenant), prompt, MOST_FOR_A_MODEL, {}, consultation);
    return entries.map(({ kind, text }) => `${kind}: ${clipped(text, 500)}`);
  }
}

/** SQL: everyone in the groups of this parameter may read the row, so a plan that they read may show it. */
function noNarrowerThan(groups: string): string {
  return `(readers IS NULL OR readers @> ${groups}::text[])`;
}

/** With no groups: a plan is drafted again when others act on it, and must come out the same. */
function readerOf({ tenant, requester }: Asking): Reader {
  return { tenant, subject: requester, groups: [], roles: [] };
}

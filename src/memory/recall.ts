import { INLINE, type Capsule } from '../domain/capsule/schema.js';
import { allQuestions } from '../domain/capsule/structure.js';
import type { Json, JsonObject } from '../domain/json.js';
import { clipped, visible } from '../domain/wording.js';
import type { Consultation } from '../model/model.js';
import { outputOf } from '../plans/outputs.js';
import type { Plans } from '../plans/plans.js';
import type { PlanRow } from '../plans/tables/index.js';
import { answerKey, type Failure } from './learner.js';
import { everyoneIn, type Memories, type Reader } from './memories.js';
import type { MemoryRow } from './memory.rows.js';

type Asking = Pick<PlanRow, 'id' | 'tenant' | 'requester' | 'session_id'>;
type Recalled = { question_id: string; value: Json };

const MOST_LESSONS = 3;
const MOST_FOR_A_MODEL = 5;

/** What the past has to say about a plan that is being drafted. */
export class Recall {
  constructor(
    private readonly plans: Pick<Plans, 'database' | 'transactions'>,
    private readonly memories: Memories,
  ) {}

  /** Answers to the capsule's `remember` questions, from this session and from the requester's completed plans. */
  async answers(plan: Asking, capsule: Capsule): Promise<{ session: JsonObject; memory: JsonObject }> {
    const questions = capsule.id === INLINE ? [] : allQuestions(capsule).filter(({ remember }) => remember);
    const readers = capsule.access?.read ?? null;
    const idsOf = (some: typeof questions): string[] => some.map(({ id }) => id);
    return {
      session: byId(await this.inSession(plan, idsOf(questions), readers)),
      memory: byId(await this.inMemory(plan, idsOf(questions.filter(({ remember }) => remember === true)), readers)),
    };
  }

  /** A capsule that `follows` a value makes sense only in a session that has one. */
  async hasWhatItFollows(plan: Asking, { follows, access }: Capsule): Promise<boolean> {
    return follows === undefined || (await this.inSession(plan, [follows], access?.read ?? null)).length > 0;
  }

  /** For each id, the newest earlier plan that has it: as an output, or else as something that the person said. */
  private async inSession(plan: Asking, ids: string[], readers: string[] | null): Promise<Recalled[]> {
    if (ids.length === 0 || plan.session_id === null) return [];
    return this.plans.database.query<Recalled[]>(
      `SELECT wanted AS question_id, value FROM unnest($5::text[]) wanted, LATERAL (
         SELECT found.value FROM project_plans plan, LATERAL (
           SELECT 1 AS place, ${outputOf('wanted')} AS value
           UNION ALL
           SELECT 2, value FROM project_plan_answers WHERE plan_id = plan.id AND question_id = wanted AND source IN ('user', 'prompt')
         ) found
         WHERE plan.tenant = $1 AND session_id = $2 AND requester = $3 AND plan.id <> $4 AND capsule <> '${INLINE}'
           AND json_typeof(found.value) NOT IN ('object', 'null') AND ${noNarrowerThan('$6')}
         ORDER BY created_at DESC, place LIMIT 1) newest`,
      [plan.tenant, plan.session_id, plan.requester, plan.id, ids, readers],
    );
  }

  private async inMemory(plan: Asking, ids: string[], readers: string[] | null): Promise<Recalled[]> {
    if (ids.length === 0) return [];
    const fromNoNarrower = `plan_id IN (SELECT id FROM project_plans WHERE id = memories.plan_id AND ${noNarrowerThan('$9')})`;
    const remembered = await this.memories.select(
      readerOf(plan),
      { kind: 'answer' },
      `AND key = ANY ($8) AND ${fromNoNarrower}`,
      [ids.map((id) => answerKey(plan.requester, id)), readers],
    );
    return remembered.map(({ data }) => data as Recalled);
  }

  /** The failures of the last such plan, and the lessons that people wrote about its capsule or tools. */
  async risks(plan: Asking, capsule: Capsule, tools: readonly string[]): Promise<string[]> {
    const topics = [...(capsule.id === INLINE ? [] : [capsule.id]), ...tools];
    const lastOutcome = `SELECT id, created_at FROM (
      ${newestAbout("kind = 'outcome' AND readers IS NULL", 1)} UNION ALL
      ${newestAbout(`kind = 'outcome' AND readers IS NOT NULL AND subject = $2 AND ${noNarrowerThan('$4')}`, 1)}
    ) either ORDER BY created_at DESC LIMIT 1`;
    const lessons = newestAbout("kind = 'lesson' AND readers IS NULL", MOST_LESSONS);
    // As an array, the newest are found once. As a join, Postgres may find them again for each of the tenant's entries.
    const query = `SELECT kind, subject, text, data, created_at FROM memories
      WHERE id = ANY (ARRAY(SELECT id FROM unnest($3::text[]) wanted, LATERAL ((${lastOutcome}) UNION ALL ${lessons}) entry))
      ORDER BY kind DESC, created_at DESC`;
    const entries = await this.plans.transactions.loosely((sql) =>
      sql.query<MemoryRow[]>(query, [plan.tenant, plan.requester, topics, capsule.access?.read ?? null]),
    );
    return entries.flatMap(({ kind, subject, text, data, created_at }) => {
      if (kind === 'lesson') return [`A lesson from ${subject}: ${clipped(visible(text), 300)}`];
      const { failures } = data as { failures: Failure[] };
      return failures.map(
        ({ step, tool, message }) =>
          `Last time (${created_at.toISOString().slice(0, 10)}), ${step} (${tool}) failed: ${message}`,
      );
    });
  }

  /** Entries that bear on the prompt, for a model to read. It may copy any of them into a plan, so all are public. */
  async about(plan: Asking, prompt: string, consultation: Consultation): Promise<string[]> {
    const entries = await this.memories.search(everyoneIn(plan.tenant), prompt, MOST_FOR_A_MODEL, {}, consultation);
    return entries.map(({ kind, text }) => `${kind}: ${clipped(text, 500)}`);
  }
}

function byId(answers: readonly Recalled[]): JsonObject {
  return Object.fromEntries(answers.map(({ question_id, value }) => [question_id, value]));
}

/**
 * SQL: the newest entries whose topic is `wanted`. With `=`, Postgres may walk all entries by age where one topic is
 * common. A range, in this order, can be read only from an index that holds the topic.
 */
function newestAbout(condition: string, most: number): string {
  return `(SELECT id, created_at FROM memories WHERE tenant = $1 AND topic BETWEEN wanted AND wanted AND ${condition}
    ORDER BY topic DESC, created_at DESC LIMIT ${most})`;
}

/** SQL: everyone in the groups of this parameter may read the row, so a plan that they read may show it. */
function noNarrowerThan(groups: string): string {
  return `(readers IS NULL OR readers @> ${groups}::text[])`;
}

/** With no groups: a plan is drafted again when others act on it, and must come out the same. */
function readerOf({ tenant, requester }: Asking): Reader {
  return { tenant, subject: requester, groups: [], roles: [] };
}

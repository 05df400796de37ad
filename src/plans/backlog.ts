import type { EntityManager } from 'typeorm';

/** How far one follower is behind the record. */
export interface Backlog {
  follower: string;
  /** Those with an event that it wants and has not handled. */
  plans: number;
  /** The age of the oldest event that it has not handled, or not yet looked at. 0 with none. */
  lagSeconds: number;
}

/**
 * A condition in SQL: one of the followers may still want an event of the plan, so the plan must be kept.
 * Both arguments are SQL: the plan's id, and a `text[]` of the followers' names.
 */
export function awaitsFollower(planId: string, followers: string): string {
  return `(EXISTS (SELECT FROM project_plan_cursors behind
             WHERE behind.plan_id = ${planId} AND behind.follower = ANY (${followers}) AND behind.seq < behind.last_seq)
           OR EXISTS (SELECT FROM event_followers reader WHERE reader.name = ANY (${followers}) AND reader.read_until <= (
             SELECT newest.at FROM project_plan_events newest WHERE newest.plan_id = ${planId} ORDER BY newest.seq DESC LIMIT 1)))`;
}

/** One for each of these followers that has ever subscribed. It is the same from every process. */
export function backlogsOf(sql: EntityManager, followers: readonly string[]): Promise<Backlog[]> {
  return sql.query<Backlog[]>(
    `SELECT name AS follower, behind.plans,
       greatest(extract(epoch FROM now() - least(behind.since, unread.since)), 0)::float AS "lagSeconds"
     FROM event_followers,
       LATERAL (SELECT count(*)::int AS plans, min(event.at) AS since FROM project_plan_cursors place
         JOIN project_plan_events event ON event.plan_id = place.plan_id AND event.seq = place.seq + 1
         WHERE place.follower = name AND place.seq < place.last_seq) behind,
       LATERAL (SELECT min(at) AS since FROM project_plan_events WHERE at >= read_until) unread
     WHERE name = ANY ($1) ORDER BY name`,
    [followers],
  );
}

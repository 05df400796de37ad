import type { DataSource } from 'typeorm';
import { z } from 'zod';
import { objectiveFrom } from '../planner/describe-plan.js';

/** What built-in servers are handed of the sessions. A tool can start one only for whoever requested its plan. */
export class SessionToolStore {
  constructor(private readonly database: DataSource) {}

  async open(
    tenant: string,
    { planId, title, about }: { planId: string; title: string; about: string },
  ): Promise<{ session_id: string }> {
    const [session] = await this.database.query<{ session_id: string }[]>(
      `INSERT INTO sessions (id, tenant, owner, title, about, opened_by, created_at, updated_at)
       SELECT CASE WHEN in_session THEN session_id::uuid
                   ELSE coalesce((SELECT id FROM sessions WHERE opened_by = plan.id), gen_random_uuid()) END,
              tenant, requester, $3, $4, id, $5, $5
       FROM project_plans plan WHERE tenant = $1 AND id = $2
       ON CONFLICT (id) DO UPDATE SET about = excluded.about RETURNING id AS session_id`,
      [tenant, z.guid().safeParse(planId).data, objectiveFrom(title), about, new Date()],
    );
    if (!session) throw new Error("A session can be started only by a step of one of this tenant's plans.");
    return session;
  }

  async isOwn(tenant: string, id: string, planId: string | undefined): Promise<boolean> {
    const found = await this.database.query<unknown[]>(
      `SELECT 1 FROM sessions session JOIN project_plans plan ON (plan.tenant, requester) = (session.tenant, owner)
       WHERE session.tenant = $1 AND session.id = $2 AND plan.id = $3`,
      [tenant, ...[id, planId].map((each) => z.guid().safeParse(each).data)],
    );
    return found.length > 0;
  }
}

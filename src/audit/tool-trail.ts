import type { DataSource } from 'typeorm';
import { z } from 'zod';
import { INLINE } from '../domain/capsule/schema.js';

/** What built-in servers are handed of the plans and their events. */
export class ToolAuditTrail {
  constructor(private readonly database: DataSource) {}

  async resultIds(tenant: string, planIds: readonly string[]): Promise<Map<string, string>> {
    const events = await this.database.query<{ id: string; data: { started_event?: string } }[]>(
      "SELECT id, data FROM project_plan_events WHERE plan_id = ANY ($2::uuid[]) AND tenant = $1 AND type = 'step.completed'",
      [tenant, planIds.filter((id) => z.guid().safeParse(id).success)],
    );
    return new Map(events.flatMap(({ id, data }) => (data.started_event ? [[data.started_event, id]] : [])));
  }

  /** An inline plan names its own readers, so they count only where its requester made the other plan too. */
  async rightsOver(tenant: string, madeBy: string, caller?: string): Promise<{ mayRead: boolean; isOwn: boolean }> {
    const [plans] = await this.database.query<
      { is_open: boolean; is_no_wider: boolean | null; is_same: boolean | null }[]
    >(
      `SELECT maker.readers IS NULL AS is_open, caller.requester = maker.requester AS is_same,
         caller.readers <@ maker.readers AND (caller.requester = maker.requester OR caller.capsule <> $4) AS is_no_wider
       FROM project_plans maker LEFT JOIN project_plans caller ON caller.tenant = $1 AND caller.id = $3
       WHERE maker.tenant = $1 AND maker.id = $2`,
      [tenant, ...[madeBy, caller].map((id) => z.guid().safeParse(id).data), INLINE],
    );
    const mayRead = Boolean(plans?.is_open || plans?.is_no_wider);
    return { mayRead, isOwn: mayRead && Boolean(plans?.is_same) };
  }
}

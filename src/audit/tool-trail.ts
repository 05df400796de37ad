import type { DataSource } from 'typeorm';
import { z } from 'zod';

/** What built-in servers are handed of the events. */
export class ToolAuditTrail {
  constructor(private readonly database: DataSource) {}

  async resultIds(tenant: string, planIds: readonly string[]): Promise<Map<string, string>> {
    const events = await this.database.query<{ id: string; data: { started_event?: string } }[]>(
      "SELECT id, data FROM project_plan_events WHERE plan_id = ANY ($2::uuid[]) AND tenant = $1 AND type = 'step.completed'",
      [tenant, planIds.filter((id) => z.guid().safeParse(id).success)],
    );
    return new Map(events.flatMap(({ id, data }) => (data.started_event ? [[data.started_event, id]] : [])));
  }
}

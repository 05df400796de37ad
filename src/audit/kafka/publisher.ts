import type { DataSource } from 'typeorm';
import type { PlanEvent } from '../../domain/chain.js';
import { eventTypesLike } from '../../domain/event-types.js';
import type { BatchSubscription } from '../../plans/deliveries.js';
import type { KafkaConfig } from '../../platform/config/kafka.js';
import { inRequests, recordOf, type PlanAudience } from './cloud-event.js';
import { Topic } from './topic.js';

/** The follower that copies events to Kafka. The events' own table is the outbox, so no run ever waits for it. */
export class KafkaPublisher implements BatchSubscription {
  readonly name = 'kafka';
  readonly tenants?: string[];
  readonly types?: string[];
  private readonly topic: Topic;

  constructor(
    private readonly database: DataSource,
    private readonly config: KafkaConfig,
  ) {
    this.tenants = config.tenants;
    this.types = config.events?.flatMap(eventTypesLike);
    this.topic = new Topic(config);
  }

  async handleBatch(events: PlanEvent[], signal: AbortSignal): Promise<void> {
    const plans = await this.database.query<(PlanAudience & { id: string })[]>(
      'SELECT id, tenant, readers FROM project_plans WHERE id = ANY ($1)',
      [[...new Set(events.map(({ plan_id }) => plan_id))]],
    );
    // A tenant that was taken off the list may have left events behind.
    const wanted = plans.filter(({ tenant }) => this.tenants?.includes(tenant) ?? true);
    const records = wanted.flatMap((plan) =>
      events.filter(({ plan_id }) => plan_id === plan.id).map((event) => recordOf(event, plan, this.config)),
    );
    // One after another, so that no event overtakes one that then fails.
    for (const request of inRequests(records, this.config.max_message_bytes)) await this.topic.append(request, signal);
  }

  stop(): Promise<void> {
    return this.topic.stop();
  }
}

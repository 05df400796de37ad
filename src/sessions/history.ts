import { z } from 'zod';
import type { Principal } from '../domain/principal.js';
import type { PlanReader } from '../plans/plan-reader.js';
import type { PlanView } from '../plans/plan-view.schema.js';
import { pageOf, positionIn, type PageQuery } from '../platform/paging.js';
import { messageViewOf } from './reply.js';
import type { MessageView, SessionView, Turn } from './session.schema.js';
import type { Sessions } from './sessions.js';

/** Messages with their replies, as their plans stand now. */
export class History {
  constructor(
    private readonly sessions: Sessions,
    private readonly reader: PlanReader,
  ) {}

  async view(actor: Principal, id: string, { limit, cursor }: PageQuery): Promise<SessionView> {
    const session = await this.sessions.read(actor, id);
    const rows = await this.sessions.messagesAfter(id, positionIn(cursor, z.int32()) ?? 0, limit + 1);
    const { items, next_cursor } = pageOf(rows, limit, ({ seq }) => seq);
    const messages: MessageView[] = [];
    let plan: PlanView | undefined;
    for (const row of items) {
      if (plan?.plan_id !== row.plan_id) plan = await this.reader.view(actor, row.plan_id);
      messages.push(messageViewOf(row, plan, row.is_latest));
    }
    return { ...session, messages, next_cursor };
  }

  async turn(actor: Principal, id: string, seq: number): Promise<Turn> {
    const [row] = await this.sessions.messagesAfter(id, seq - 1, 1);
    if (!row) throw new Error(`session ${id} has no message ${seq}`);
    const plan = await this.reader.view(actor, row.plan_id);
    return { ...messageViewOf(row, plan, row.is_latest), plan };
  }
}

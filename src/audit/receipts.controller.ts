import { Controller, Get, Param, Query } from '@nestjs/common';
import type { JWK } from 'jose';
import { z } from 'zod';
import { closed } from '../domain/faults.js';
import { JsonMap } from '../domain/json-shapes.js';
import type { Principal } from '../domain/principal.js';
import { Receipt } from '../domain/receipt.js';
import { Refusal } from '../domain/refusal.js';
import { eventsAfter } from '../plans/events.js';
import { Plans } from '../plans/plans.js';
import { readRevision } from '../plans/revisions.js';
import { ReceiptRow } from '../plans/tables/index.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Public, RequiresAnyRole } from '../platform/http/permissions.js';

const ReceiptQuery = closed({
  run: z.coerce.number().int().min(1).optional().describe('By default, the latest run that has ended'),
});
type ReceiptQuery = z.infer<typeof ReceiptQuery>;

@Controller()
export class ReceiptsController {
  constructor(private readonly plans: Plans) {}

  @Get('v1/projects/:plan_id/receipt')
  @RequiresAnyRole()
  @Answers('Read the signed receipt of a run that has ended', Receipt)
  receipt(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Query({ schema: ReceiptQuery }) { run }: ReceiptQuery,
  ): Promise<Receipt> {
    return this.plans.read(actor, id, async (plan, sql) => {
      if (run !== undefined && run > plan.run) throw new Refusal('not_found', `The plan has no run ${run}.`);
      const where = { plan_id: plan.id, ...(run !== undefined && { run }) };
      const signed = await sql.findOne(ReceiptRow, { where, order: { run: 'DESC' } });
      if (!signed)
        throw new Refusal('invalid_state', `The plan is ${plan.status}. A receipt is signed when its run ends.`);
      const { manifest } = await readRevision(sql, plan.id, signed.revision, 'manifest');
      if (!manifest) throw new Error(`revision ${signed.revision} of plan ${plan.id} ran with no manifest`);
      return { manifest, events: await eventsAfter(sql, plan.id, 0, signed.seq), signature: signed.signature };
    });
  }

  @Get('.well-known/jwks.json')
  @Public()
  @Answers('The public keys that verify receipts, old ones included', z.object({ keys: z.array(JsonMap) }))
  async keys(): Promise<{ keys: JWK[] }> {
    return { keys: await this.plans.signer.publicKeys(this.plans.database.manager) };
  }
}

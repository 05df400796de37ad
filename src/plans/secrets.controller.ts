import { Controller, Header, Param, Post } from '@nestjs/common';
import { z } from 'zod';
import { contains, isSecret } from '../domain/expressions/markers.js';
import { JsonValue } from '../domain/json-shapes.js';
import type { Json, JsonObject } from '../domain/json.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Requires } from '../platform/http/permissions.js';
import { Plans } from './plans.js';

@Controller('v1/projects')
export class SecretsController {
  constructor(private readonly plans: Plans) {}

  @Post(':plan_id/secrets/:reference/reveal')
  @Requires('requester')
  @Header('cache-control', 'no-store')
  @Answers("Reveal a secret among the plan's outputs, to its requester alone", z.object({ value: JsonValue }))
  reveal(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Param('reference') reference: string,
  ): Promise<{ value: Json }> {
    return this.plans.change(actor, id, async (change) => {
      const { plan, sql, context } = change;
      if (plan.requester !== actor.subject)
        throw new Refusal('forbidden', "Only the plan's requester may reveal its secrets.");
      const [row] = await sql.query<{ outputs: JsonObject }[]>('SELECT outputs FROM project_plans WHERE id = $1', [
        plan.id,
      ]);
      const isThisOne = (value: Json): boolean => isSecret(value) && value.$secret === reference;
      const [output] = Object.entries(row?.outputs ?? {}).find(([, value]) => contains(value, isThisOne)) ?? [];
      if (output === undefined)
        throw new Refusal(
          'not_found',
          "No output of this plan has that reference. Only a plan's outputs can be revealed.",
        );
      const value = (await context.vault.secretsOf(sql, plan)).open(reference);
      change.record('secret.revealed', { reference, output });
      return { value };
    });
  }
}

import { Controller, Get, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { Catalog } from '../catalog/catalog.js';
import { splitTool } from '../domain/capsule/structure.js';
import { closed } from '../domain/faults.js';
import { own } from '../domain/json.js';
import { Pins } from '../domain/manifest/pin.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { CapsuleDependents, dependentsIn } from '../domain/tool-dependents.js';
import { candidatesFor } from '../planner/bind-tools.js';
import { LivePlans, plansUsing } from '../plans/plans-using.js';
import { Plans } from '../plans/plans.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, RequiresAnyRole } from '../platform/http/permissions.js';
import { PAGE_QUERY, type PageQuery } from '../platform/paging.js';
import { LISTING_PATIENCE_MS, Registry } from '../registry/registry.js';

const BlastRadius = z
  .object({
    tool: z.string(),
    problem: z.string().nullable().describe('Why the tool cannot be used now, such as a slip in its name'),
    capsules: z.array(CapsuleDependents),
    plans: LivePlans.describe('`limit` and `cursor` page through these'),
  })
  .meta({ id: 'BlastRadius' });
type BlastRadius = z.infer<typeof BlastRadius>;

@Controller('v1/tools')
export class BlastRadiusController {
  constructor(
    private readonly catalog: Catalog,
    private readonly plans: Plans,
    private readonly registry: Registry,
  ) {}

  /** A tool that has gone is no 404: that is when its dependents matter most. */
  @Get(':name/blast-radius')
  @RequiresAnyRole()
  @Answers('List the capsules, modules, steps and live plans that depend on a tool', BlastRadius)
  async blastRadius(
    @Actor() actor: Principal,
    @Param('name') name: string,
    @Query({ schema: closed(PAGE_QUERY) }) query: PageQuery,
  ): Promise<BlastRadius> {
    if (!/^[^.\0]+\.[^\0]+$/.test(name))
      throw Refusal.ofFields('invalid_request', [{ field: 'name', message: 'write <server>.<tool>' }]);
    const [problem, plans] = await Promise.all([
      this.problemWith(actor, name),
      plansUsing(this.plans.database.manager, actor, name, query),
    ]);
    return { tool: name, problem, capsules: this.capsulesUsing(actor, name), plans };
  }

  private capsulesUsing(actor: Principal, name: string): CapsuleDependents[] {
    const capableOf = (capabilities: string[]): string[] => this.registry.serversOf(actor.tenant, capabilities);
    return this.catalog.offeredTo(actor).flatMap(({ capsule }) => {
      const serversFor = (role: string): string[] => {
        const preference = own(capsule.tool_preferences, role);
        return preference ? candidatesFor(preference, capableOf) : [role];
      };
      return dependentsIn(capsule, name, serversFor) ?? [];
    });
  }

  private async problemWith({ tenant }: Principal, name: string): Promise<string | null> {
    const [server] = splitTool(name);
    const pins = new Pins(await this.registry.toolbox(tenant, [server], { patienceMs: LISTING_PATIENCE_MS }));
    pins.find(name);
    return pins.problems.list()[0]?.message ?? null;
  }
}

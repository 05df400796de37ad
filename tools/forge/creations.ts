import { NeverSent } from '../call-failures.js';
import type { Sql } from '../tool-database.js';
import { ForgeRefusal } from './rest-api.js';

/** Its kind, then its names. */
export type Thing = readonly ['account' | 'repository' | 'member' | 'access', ...string[]];

export interface Creation {
  /** The forge's id of an account or a repository, once known; the permission that an access replaced. */
  note: string | null;
}

export interface Scope {
  tenant: string;
  /** The organization's address. */
  forge: string;
  planId: string | undefined;
}

const ROW = 'tenant = $1 AND forge = $2 AND thing = $3';

/**
 * What one plan has made on a forge. It is written down before the forge is asked, so that a repeated call can tell
 * its own work from what was there before, and an undo takes back only the former.
 */
export class Creations {
  constructor(
    private readonly sql: () => Sql,
    private readonly scope: Scope,
  ) {}

  /** With an `id`, a successor that only has the same name does not count. */
  async find(thing: Thing, id?: string): Promise<Creation | undefined> {
    const [row] = await this.query<Creation>(`SELECT note FROM forge_creations WHERE ${ROW} AND plan_id = $4`, thing);
    return id === undefined || (row?.note ?? id) === id ? row : undefined;
  }

  /** For a thing that the forge was just seen to lack. */
  async make(thing: Thing, create: () => Promise<unknown>, note: string | null = null): Promise<void> {
    const isRepeat = (await this.find(thing)) !== undefined;
    await this.record(thing, note);
    try {
      await create();
    } catch (error) {
      // After an earlier try with no answer, a refusal may only mean that that one has landed.
      if (!isRepeat && (error instanceof ForgeRefusal || error instanceof NeverSent)) await this.forget(thing);
      throw error;
    }
  }

  async record(thing: Thing, note: string | null): Promise<void> {
    const statement = `INSERT INTO forge_creations (tenant, forge, thing, plan_id, note) VALUES ($1, $2, $3, $4, $5)
      ON CONFLICT (tenant, forge, thing) DO UPDATE SET plan_id = $4, note = $5`;
    await this.query(statement, thing, note);
  }

  /** Runs `remove` only if this plan made the thing. It says whether there was anything to remove. */
  async takeBack(thing: Thing, remove: (creation: Creation) => Promise<boolean>): Promise<{ removed: boolean }> {
    const creation = await this.find(thing);
    if (!creation) return { removed: false };
    const removed = await remove(creation);
    await this.forget(thing);
    return { removed };
  }

  /** This plan relies on the thing from now on, so another plan that made it may no longer take it back. */
  async share(thing: Thing): Promise<void> {
    await this.query(`DELETE FROM forge_creations WHERE ${ROW} AND plan_id <> $4`, thing);
  }

  private async forget(thing: Thing): Promise<void> {
    await this.query(`DELETE FROM forge_creations WHERE ${ROW} AND plan_id = $4`, thing);
  }

  private query<Row>(statement: string, thing: Thing, ...more: unknown[]): Promise<Row[]> {
    const { tenant, forge, planId } = this.scope;
    const key = JSON.stringify(thing).toLowerCase();
    return this.sql().query<Row>(statement, [tenant, forge.toLowerCase(), key, requiredPlan(planId), ...more]);
  }
}

export function requiredPlan(planId: string | undefined): string {
  if (planId === undefined) throw new Error('The call names no plan. Send "launchgate/plan_id" in its _meta.');
  return planId;
}

import { NeverSent } from '../call-failures.js';
import type { Sql } from '../tool-database.js';
import { PERMISSIONS, type Permission } from './fields.js';
import { ForgeRefusal } from './rest-api.js';

/** Its kind, then its names. */
export type Thing = readonly ['account' | 'repository' | 'member' | 'access', ...string[]];

export interface Creation {
  /** The forge's id of an account or a repository, once known; the permission that an access replaced. */
  note: string | null;
  /** Another plan has asked for it too. */
  shared: boolean;
}

export interface Scope {
  tenant: string;
  /** The organization's address. */
  forge: string;
  planId: string | undefined;
}

const OWN = 'forge = $2 AND thing = $3 AND tenant = $1 AND plan_id = $4';
/** Of any tenant: those that share an organization share what is in it. */
const OTHERS = 'forge = $2 AND thing = $3 AND NOT (tenant = $1 AND plan_id = $4)';

/**
 * What one plan has made on a forge. It is written down before the forge is asked, so that a repeated call can tell
 * its own work from what was there before, and an undo takes back only the former.
 */
export class Creations {
  constructor(
    private readonly sql: () => Sql,
    private readonly scope: Scope,
  ) {}

  async find(thing: Thing): Promise<Creation | undefined> {
    return (await this.query<Creation>(`SELECT note, shared FROM forge_creations WHERE ${OWN}`, thing))[0];
  }

  /** For a thing that the forge was just seen to lack. */
  async make(thing: Thing, create: () => Promise<unknown>, note: string | null = null): Promise<void> {
    const isRepeat = (await this.find(thing)) !== undefined;
    await this.share(thing);
    const statement = `INSERT INTO forge_creations (tenant, forge, thing, plan_id, note) VALUES ($1, $2, $3, $4, $5)
      ON CONFLICT (tenant, forge, thing) DO UPDATE SET plan_id = $4, note = $5, shared = false`;
    await this.query(statement, thing, note);
    try {
      await create();
    } catch (error) {
      // After an earlier try with no answer, a refusal may only mean that that one has landed.
      if (!isRepeat && (error instanceof ForgeRefusal || error instanceof NeverSent)) await this.forget(thing);
      throw error;
    }
  }

  /** From now on, a successor that only has the same name does not count. */
  async identify(thing: Thing, id: string): Promise<void> {
    await this.query(`UPDATE forge_creations SET note = $5 WHERE ${OWN}`, thing, id);
  }

  /** Runs `remove` only if this plan made the thing, and no other relies on it. It says whether it removed anything. */
  async takeBack(thing: Thing, remove: (creation: Creation) => Promise<boolean>): Promise<{ removed: boolean }> {
    const creation = await this.find(thing);
    if (!creation) return { removed: false };
    const removed = !creation.shared && (await remove(creation));
    await this.forget(thing);
    return { removed };
  }

  /** This plan relies on the thing from now on, so another plan that made it may no longer take it back. */
  async share(thing: Thing): Promise<void> {
    await this.query(`UPDATE forge_creations SET shared = true WHERE ${OTHERS}`, thing);
  }

  /** This plan relies on so much access from now on, so another plan's undo may lower it no further. */
  async shareAccess(repository: string, username: string, permission: Permission): Promise<void> {
    const statement = `UPDATE forge_creations SET note = $5 WHERE ${OTHERS} AND (note IS NULL OR note = ANY($6))`;
    const weaker = PERMISSIONS.slice(0, PERMISSIONS.indexOf(permission));
    for (const granted of PERMISSIONS)
      await this.query(statement, ['access', repository, username, granted], permission, weaker);
  }

  private async forget(thing: Thing): Promise<void> {
    await this.query(`DELETE FROM forge_creations WHERE ${OWN}`, thing);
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

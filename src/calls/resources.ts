import { z } from 'zod';
import { isObject, type JsonObject } from '../domain/json.js';
import { hasRole, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { readableBy, type Plans } from '../plans/plans.js';
import { LIST_LIFE_MS, type Registry } from '../registry/registry.js';

/** How either protocol generation says that a resource, or any resource at all, does not exist. */
const NOT_FOUND: readonly unknown[] = [-32002, -32601, -32602];

const Content = z.object({
  text: z.string(),
  _meta: z.object({ 'launchgate/plan_ids': z.array(z.string()) }),
});

/** Reads what built-in servers keep. No other server is asked: its resources are not divided by tenant or reader. */
export class Resources {
  constructor(
    private readonly registry: Registry,
    private readonly plans: Plans,
  ) {}

  async read(actor: Principal, uri: URL): Promise<JsonObject> {
    const missing = new Refusal('not_found', 'There is no such resource that you may read.');
    const server = this.registry
      .serversOf(actor.tenant)
      .find((name) => `${name.replaceAll('_', '-')}:` === uri.protocol);
    if (!server || !this.registry.isBuiltIn(server)) throw missing;
    const reached = await this.registry.reach(actor.tenant, server, performance.now() - LIST_LIFE_MS);
    if (reached.status !== 'available') throw new Refusal('unavailable', reached.reason);

    const { contents } = await reached.connection
      .readResource(uri.href, { 'launchgate/tenant': actor.tenant })
      .catch((error: unknown) => {
        throw isObject(error) && NOT_FOUND.includes(error.code) ? missing : error;
      });
    const { text, _meta } = Content.parse(contents[0]);
    if (!(await this.mayReadAll(actor, _meta['launchgate/plan_ids']))) throw missing;
    return JSON.parse(text) as JsonObject;
  }

  /** Nobody knows who could read a plan that is gone, so what it made is left to admins. */
  private async mayReadAll(actor: Principal, ids: readonly string[]): Promise<boolean> {
    if (hasRole(actor, 'admin')) return true;
    const { condition, parameters } = readableBy(actor);
    const readable = await this.plans.database.query<unknown[]>(
      `SELECT 1 FROM project_plans plan WHERE ${condition} AND id = ANY ($5::uuid[])`,
      [...parameters, ids.filter((id) => z.guid().safeParse(id).success)],
    );
    return readable.length === ids.length;
  }
}

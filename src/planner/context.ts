import type { CatalogEntry } from '../catalog/catalog.js';
import type { Basis } from '../domain/draft.js';
import { isAllowed } from '../domain/glob.js';
import { own, type JsonObject } from '../domain/json.js';
import type { Tool } from '../domain/tool.js';
import type { PlanRow } from '../plans/tables/index.js';
import type { TenantConfig } from '../platform/config/schema.js';
import { LISTING_PATIENCE_MS, type Registry } from '../registry/registry.js';
import { survey } from '../registry/survey.js';

/** All that a proposal may rest on. */
export interface PlanningContext {
  prompt: string;
  persona: string | null;
  guidelines: string[];
  /** The answers that the tenant gives, which only the prompt can override. */
  defaults: JsonObject;
  notes: string;
  capsules: readonly CatalogEntry[];
  /** The tools that this request may use and that can be reached. Asked for only when no capsule fits. */
  tools(): Promise<Tool[]>;
  /** The most steps that a composed plan may have, and the cost that it may reach. */
  maxSteps: number;
  maxCost: number;
}

/** The tenant's defaults and guidelines, with those of the request's persona on top. */
export function tenantAs(tenant: TenantConfig, persona: string | null): { defaults: JsonObject; guidelines: string[] } {
  const role = own(tenant.personas, persona ?? '');
  return {
    defaults: { ...tenant.defaults, ...role?.defaults },
    guidelines: [tenant.guidelines, role?.guidelines].flatMap((text) => text ?? []),
  };
}

export async function usableTools(registry: Registry, { tenant }: PlanRow, { tool_limits }: Basis): Promise<Tool[]> {
  return (await survey(registry, { tenant, patienceMs: LISTING_PATIENCE_MS }))
    .flatMap(({ tools }) => tools)
    .filter(({ name }) => tool_limits.every((globs) => isAllowed(globs, name)));
}

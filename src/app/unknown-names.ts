import type { DataSource } from 'typeorm';
import type { Fault } from '../domain/faults.js';
import { isObject, valueAt, type Json, type Path } from '../domain/json.js';
import { didYouMean } from '../domain/wording.js';
import type { Config } from '../platform/config/load-config.js';
import type { ConfigFile } from '../platform/config/schema.js';

/** The tenants that have a key or a plan, each with the groups of its valid keys. */
export type TenantsInUse = ReadonlyMap<string, readonly string[]>;

interface Mention {
  name: string;
  path: Path;
}

/**
 * A warning for each tenant or group that the configuration names and nobody has. It cannot be a fault: either comes
 * into being with its first key or token, which may follow the configuration.
 */
export async function unknownNames(config: Config, database: DataSource): Promise<string[]> {
  const named = [...Object.keys(config.file.tenants), ...tenantsReferredTo(config.file).map(({ name }) => name)];
  if (named.length === 0) return [];
  const rows = await database.query<{ tenant: string; groups: string[] }[]>(
    `SELECT tenant, array_remove(array_agg(DISTINCT name), NULL) AS groups FROM (
       SELECT tenant, name FROM api_keys
       LEFT JOIN unnest(groups) name ON revoked_at IS NULL AND coalesce(expires_at > now(), true)
       UNION ALL
       SELECT named, NULL FROM unnest($1::text[]) named WHERE (SELECT true FROM project_plans WHERE tenant = named LIMIT 1)
     ) used GROUP BY tenant ORDER BY tenant`,
    [named],
  );
  const inUse = new Map(rows.map(({ tenant, groups }) => [tenant, groups]));
  return unknownNamesIn(config.file, inUse).map((fault) => config.describe(fault));
}

export function unknownNamesIn(file: ConfigFile, inUse: TenantsInUse): Fault[] {
  const listed = Object.entries(file.tenants);
  const existing = new Set([
    'default',
    ...inUse.keys(),
    ...file.oidc.flatMap(({ tenant }) => tenant ?? []),
    ...listed.filter(([, { schedules }]) => Object.keys(schedules).length > 0).map(([name]) => name),
  ]);
  // A tenant that is listed and unused gets one warning, where it is listed.
  const tenants = [
    ...listed.map(([name]) => ({ name, path: ['tenants', name] })),
    ...tenantsReferredTo(file).filter(({ name }) => !Object.hasOwn(file.tenants, name)),
  ];
  const nearTo = (name: string): string =>
    didYouMean(name, [...existing, ...Object.keys(file.tenants).filter((other) => other !== name)]);
  return [
    ...tenants
      .filter(({ name }) => !existing.has(name))
      .map(({ name, path }) => ({ path, message: `no key or plan has the tenant "${name}" yet${nearTo(name)}` })),
    ...listed.flatMap(([name]) => (existing.has(name) ? unknownGroups(file, name, inUse.get(name) ?? []) : [])),
  ];
}

function unknownGroups({ oidc, tenants }: ConfigFile, tenant: string, groups: readonly string[]): Fault[] {
  // A token brings its own groups.
  if (oidc.some((issuer) => (issuer.tenant ?? tenant) === tenant)) return [];
  return (tenants[tenant]?.policy.rules ?? []).flatMap(({ group }, index) => {
    if (group === undefined || groups.includes(group)) return [];
    const message = `no valid key of "${tenant}" has the group "${group}", so nobody can give this approval`;
    const path = ['tenants', tenant, 'policy', 'rules', index, 'group'];
    return [{ path, message: message + didYouMean(group, groups) }];
  });
}

function tenantsReferredTo({ kafka, mcpServers }: ConfigFile): Mention[] {
  const mentions = (names: Json | undefined, path: Path): Mention[] =>
    (Array.isArray(names) ? names : []).flatMap((name, index) =>
      typeof name === 'string' ? [{ name, path: [...path, 'tenants', index] }] : [],
    );
  return [
    ...mentions(kafka?.tenants, ['kafka']),
    ...Object.entries(mcpServers).flatMap(([server, { disabled, tenants, built_in = server, settings = {} }]) => {
      if (disabled) return [];
      const ofTargets = (built_in === 'wordpress' ? hostingTargets(settings) : []).flatMap((target) =>
        mentions(valueAt(settings, [...target, 'tenants']), ['mcpServers', server, 'settings', ...target]),
      );
      // The variables in `settings` are filled in only on connecting.
      return [...mentions(tenants, ['mcpServers', server]), ...ofTargets.filter(({ name }) => !name.includes('${'))];
    }),
  ];
}

function hostingTargets(settings: Json): Path[] {
  const managed = valueAt(settings, ['managed']);
  const sites = Object.keys(isObject(managed) ? managed : {});
  return [['kubernetes'], ['local_docker'], ...sites.map((site) => ['managed', site])];
}

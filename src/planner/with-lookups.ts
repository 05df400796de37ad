import type { Capsule } from '../domain/capsule/schema.js';
import { toolsNamed } from '../domain/capsule/structure.js';
import type { ToolSuggestion } from '../domain/draft.js';
import { madeOn, type LookupRecords } from '../domain/intake/lookup-records.js';
import type { LookupRecord, WantedLookup } from '../domain/intake/lookup-sheet.js';
import type { Wizard } from '../domain/intake/wizard.js';
import { Pins } from '../domain/manifest/pin.js';
import type { Routes } from './router.js';

export interface IntakePasses<Taken> {
  capsule: Capsule;
  /** What the revision before has found. */
  frozen: LookupRecords;
  take(looked: LookupRecords): Taken;
  route(tools: string[], taken: Taken): Promise<Routes>;
  /** `pins` is for this lookup alone. */
  make(wanted: WantedLookup, pins: Pins): Promise<LookupRecord>;
}

/** By kind of tool. */
export function serversIn(suggestions: readonly ToolSuggestion[]): Record<string, string> {
  return Object.fromEntries(suggestions.map(({ type, chosen, preferred }) => [type, chosen ?? preferred]));
}

/** Takes the answers, makes the lookups that they call for, and takes them again, until no lookup is wanted. */
export async function withLookups<Taken extends { wizard: Wizard }>(
  passes: IntakePasses<Taken>,
): Promise<Taken & { routes: Routes; tools: string[] }> {
  let looked = passes.frozen;
  for (;;) {
    const taken = passes.take(looked);
    const { modules, lookups } = taken.wizard;
    const tools = toolsNamed(passes.capsule.modules.filter(({ id }) => modules.get(id) !== 'absent'));
    const routes = await passes.route(tools, taken);
    const servers = serversIn(routes.suggestions);
    // Only of the frozen ones: a lookup whose result changes the route must not be made for ever.
    const kept = looked === passes.frozen ? madeOn(servers, looked) : looked;
    const hasDropped = Object.keys(kept).length < Object.keys(looked).length;
    if (!hasDropped && lookups.wanted.length === 0) return { ...taken, routes, tools };

    const made = (hasDropped ? [] : lookups.wanted).map(
      async (wanted) => [wanted.name, await passes.make(wanted, new Pins(routes.toolbox, servers))] as const,
    );
    looked = { ...kept, ...Object.fromEntries(await Promise.all(made)) };
  }
}

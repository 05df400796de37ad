import { contract, sortGraph } from '../graph.js';
import { graphOf, makesCall, nameOf, type Manifest, type ManifestStep } from './manifest.js';

export interface Duration {
  /** Null where no tool of the plan has been timed. */
  duration_s: number | null;
  /** These count as taking no time, so with any of them the duration is a lower bound. */
  untimed_tools: string[];
  critical_path: string[];
}

/** How long the run should take: its longest chain of calls, or longer where the bound on parallel steps holds it up. */
export function simulate(manifest: Manifest, timings: ReadonlyMap<string, number>, parallelSteps: number): Duration {
  const calls = new Map(manifest.steps.filter(makesCall).map((step) => [step.id, step]));
  const tools = [...new Set([...calls.values()].map(({ tool }) => tool))];
  const untimed_tools = tools.filter((tool) => !timings.has(tool));
  if (tools.length > 0 && untimed_tools.length === tools.length)
    return { duration_s: null, untimed_tools, critical_path: [] };

  const msOf = (id: string): number => timings.get(calls.get(id)?.tool ?? '') ?? 0;
  const graph = graphOf(manifest);
  const ends = new Map<string, { ms: number; after?: string }>();
  const latestOf = (ids: Iterable<string>): string | undefined =>
    [...ids].reduce<string | undefined>(
      (best, id) => (best === undefined || endOf(id) > endOf(best) ? id : best),
      undefined,
    );
  const endOf = (id?: string): number => ends.get(id ?? '')?.ms ?? 0;
  for (const id of sortGraph(graph).order) {
    const after = latestOf(graph.get(id) ?? []);
    ends.set(id, { ms: endOf(after) + msOf(id), after });
  }

  const last = latestOf(ends.keys());
  const path: string[] = [];
  for (let id = last; id !== undefined; id = ends.get(id)?.after) if (calls.has(id)) path.push(id);
  const work = [...calls.keys()].reduce((sum, id) => sum + msOf(id), 0);
  return {
    duration_s: Math.round(Math.max(endOf(last), work / parallelSteps)) / 1000,
    untimed_tools,
    critical_path: path.reverse(),
  };
}

/** The calls as a Mermaid flowchart, with a for_each as one box. Like the summary, it shows ids and tools, not titles. */
export function asMermaid(manifest: Manifest): string {
  const members = new Map<string, ManifestStep[]>();
  for (const step of manifest.steps.filter(({ keeps }) => !keeps)) {
    if (!members.get(nameOf(step))?.push(step)) members.set(nameOf(step), [step]);
  }
  const graph = contract(graphOf(manifest), (id) => members.has(id));
  const nodes = new Map([...graph.keys()].map((id, index) => [id, `n${index}`]));
  const lines = ['flowchart TD'];
  for (const [id, waits] of graph) {
    const [step, ...others] = members.get(id) ?? [];
    const times = others.length > 0 ? ` × ${others.length + 1}` : '';
    lines.push(
      `  ${nodes.get(id)}${step ? `["${asLabel(id)}${times}<br>${asLabel(step.tool)}"]:::${step.effect}` : '(( ))'}`,
    );
    for (const wait of waits) lines.push(`  ${nodes.get(wait)} --> ${nodes.get(id)}`);
  }
  return [...lines, '  classDef read stroke-dasharray: 4', '  classDef destructive stroke: #c00', ''].join('\n');
}

function asLabel(text: string): string {
  return text.replace(/[^\w.-]/gu, (character) => `#${character.codePointAt(0)};`);
}

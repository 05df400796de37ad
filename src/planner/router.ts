import type { Capsule } from '../domain/capsule/schema.js';
import { splitTool } from '../domain/capsule/structure.js';
import type { ToolSuggestion } from '../domain/draft.js';
import { own } from '../domain/json.js';
import type { Notice } from '../domain/manifest/manifest.js';
import type { ServerOffer, Toolbox } from '../domain/tool.js';
import { listed } from '../domain/wording.js';
import type { Registry } from '../registry/registry.js';
import { candidatesFor, type Preference } from './bind-tools.js';

export type Servers = Pick<Registry, 'toolbox' | 'serversOf' | 'credentialsOf' | 'takeTurn'>;

export interface RoutedPlan {
  tenant: string;
  capsule: Capsule;
  /** By kind of tool: what an earlier run used. */
  used: Record<string, string>;
  /** Of the revision before. */
  previous?: readonly ToolSuggestion[];
  /** Reads every tool list again, and keeps each choice that still works: this is the check before an approval. */
  afresh?: boolean;
}

export interface Routes {
  suggestions: ToolSuggestion[];
  /** Of the servers that were looked at. */
  toolbox: Toolbox;
  problems: Notice[];
}

type Choice = Pick<ToolSuggestion, 'chosen' | 'reason'>;

const BY_HAND = 'a person chose it';

/** Chooses the servers of one draft. It asks a server only once those before it are ruled out, so a spare delays nothing. */
export class Router {
  private readonly offers = new Map<string, Promise<Toolbox>>();
  private readonly turns = new Map<string, Promise<number>>();

  constructor(
    private readonly servers: Servers,
    private readonly plan: RoutedPlan,
  ) {}

  /** For each kind of tool in `tools`: which server, and why. `chosen` is a person's. The toolbox holds `others` too. */
  async route(
    tools: readonly string[],
    chosen: Record<string, string>,
    others: readonly string[] = [],
  ): Promise<Routes> {
    const named = tools.map(splitTool);
    const roles = [...new Set(named.map(([role]) => role))].sort();
    const neededOf = (type: string): string[] => named.flatMap(([role, tool]) => (role === type ? [tool] : []));
    const [suggestions] = await Promise.all([
      Promise.all(roles.map((type) => this.suggest(type, neededOf(type), own(chosen, type)))),
      ...others.map((server) => this.offerOf(server)),
    ]);
    const toolbox = new Map((await Promise.all(this.offers.values())).flatMap((one) => [...one]));
    const problems = suggestions.flatMap(({ type, chosen, reason }) =>
      chosen === null ? [{ code: 'no_server', message: `as the ${type}, ${reason}` }] : [],
    );
    return { suggestions, toolbox, problems };
  }

  private async suggest(type: string, needed: string[], byHand?: string): Promise<ToolSuggestion> {
    const preference = own(this.plan.capsule.tool_preferences, type);
    const candidates = preference ? candidatesFor(preference, (wanted) => this.capableOf(wanted)) : [type];
    const [preferred = type, ...alternatives] = candidates;
    const { chosen, reason } = preference
      ? await this.choose(type, preference, candidates, needed, byHand)
      : { chosen: type, reason: 'the capsule names it' };
    await this.offerOf(chosen ?? preferred);
    const credentials = chosen ? this.servers.credentialsOf(chosen) : [];
    return { type, preferred, alternatives, chosen, reason, credentials };
  }

  private async choose(
    type: string,
    preference: Preference,
    candidates: string[],
    needed: string[],
    byHand?: string,
  ): Promise<Choice> {
    const { used, previous, afresh } = this.plan;
    const earlier = own(used, type);
    const unfit = byHand && this.lackedBy(byHand, preference);
    if (unfit) return { chosen: null, reason: `no server can be used: ${unfit}` };
    if (byHand && candidates.includes(byHand)) return { chosen: byHand, reason: BY_HAND };
    // Another server would mean making everything again.
    if (earlier && candidates.includes(earlier)) return { chosen: earlier, reason: 'the last run used it' };

    const takesTurns = preference.strategy === 'round_robin';
    const last = previous?.find((suggestion) => suggestion.type === type);
    if ((afresh || takesTurns) && last?.chosen && last.reason !== BY_HAND && candidates.includes(last.chosen)) {
      if (!(await this.obstacleTo(last.chosen, preference, needed))) return last;
    }
    const rota = takesTurns ? candidates.filter((server) => !this.lackedBy(server, preference)) : [];
    const first = rota.length > 0 ? (await this.turnOf(type)) % rota.length : 0;
    const order = rota.length > 0 ? [...rota.slice(first), ...rota.slice(0, first)] : candidates;
    const obstacles: string[] = [];
    for (const server of order) {
      const obstacle = await this.obstacleTo(server, preference, needed);
      if (!obstacle) return { chosen: server, reason: reasonFor(preference, rota, obstacles) };
      obstacles.push(obstacle);
    }
    return { chosen: null, reason: `no server can be used: ${obstacles.join('; ')}` };
  }

  private async obstacleTo(server: string, preference: Preference, needed: string[]): Promise<string | undefined> {
    const unfit = this.lackedBy(server, preference);
    if (unfit) return unfit;
    const offer = await this.offerOf(server);
    if (offer?.status !== 'available')
      return `${server} is ${(offer?.status ?? 'not_configured').replace('_', ' ').replace('missing', 'without its')}`;
    const lacking = needed.filter((tool) => !offer.tools.has(tool));
    return lacking.length > 0 ? `${server} lacks ${listed(lacking)}` : undefined;
  }

  private lackedBy(server: string, { capabilities = [] }: Preference): string | undefined {
    const lacking = capabilities.filter((capability) => !this.capableOf([capability]).includes(server));
    return lacking.length > 0 ? `${server} does not declare ${listed(lacking)}` : undefined;
  }

  private capableOf(capabilities: readonly string[]): string[] {
    return this.servers.serversOf(this.plan.tenant, capabilities);
  }

  private async offerOf(server: string): Promise<ServerOffer | undefined> {
    const { tenant, afresh } = this.plan;
    const asked = this.offers.get(server) ?? this.servers.toolbox(tenant, [server], { afresh });
    this.offers.set(server, asked);
    return (await asked).get(server);
  }

  private turnOf(type: string): Promise<number> {
    const { tenant, capsule } = this.plan;
    const turn = this.turns.get(type) ?? this.servers.takeTurn(tenant, `${capsule.id}.${type}`);
    this.turns.set(type, turn);
    return turn;
  }
}

function reasonFor({ capabilities = [] }: Preference, rota: string[], obstacles: string[]): string {
  const passedOver = obstacles.join('; ');
  if (rota.length > 0) return `it is its turn among ${listed(rota)}${passedOver && `, because ${passedOver}`}`;
  if (capabilities.length > 0) {
    return `it is the first that declares ${listed(capabilities)} and has every tool that the plan needs${passedOver && `: ${passedOver}`}`;
  }
  return passedOver
    ? `it is the fallback, because ${passedOver}`
    : 'the capsule prefers it, and it has every tool that the plan needs';
}

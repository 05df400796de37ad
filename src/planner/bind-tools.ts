import type { Capsule } from '../domain/capsule/schema.js';
import { splitTool } from '../domain/capsule/structure.js';
import type { ToolSuggestion } from '../domain/draft.js';
import { own } from '../domain/json.js';
import { Refusal } from '../domain/refusal.js';
import type { Toolbox } from '../domain/tool.js';
import { listed, suggestion } from '../domain/wording.js';

export interface BindingRequest {
  capsule: Capsule;
  /** As the capsule names them. */
  tools: readonly string[];
  toolbox: Toolbox;
  /** By kind of tool: what a person chose, and what an earlier run used. */
  chosen: Record<string, string>;
  used: Record<string, string>;
  credentialsOf: (server: string) => string[];
}

export type Preference = Capsule['tool_preferences'][string] & {
  strategy?: 'preference' | 'round_robin';
  capabilities?: string[];
};

/** The servers that may play a role, best first: those that the capsule names, then any other with its capabilities. */
export function candidatesFor(
  { preferred, alternatives, capabilities = [] }: Preference,
  capableOf: (capabilities: string[]) => string[],
): string[] {
  return [...new Set([preferred, ...alternatives, ...(capabilities.length > 0 ? capableOf(capabilities) : [])])];
}

/** Every server that these tools may come from. */
export function serversFor({ tool_preferences }: Capsule, tools: readonly string[]): string[] {
  return tools.flatMap((name) => {
    const [role] = splitTool(name);
    const preference = own(tool_preferences, role);
    return preference ? [preference.preferred, ...preference.alternatives] : [role];
  });
}

export function checkToolChoices({ tool_preferences }: Capsule, chosen: Record<string, string>): void {
  const errors = Object.entries(chosen).flatMap(([type, server]) => {
    const field = `tools.${type}`;
    const preference: Preference | undefined = own(tool_preferences, type);
    if (!preference)
      return [
        { field, message: `the capsule has no such kind of tool${suggestion(type, Object.keys(tool_preferences))}` },
      ];
    const servers = [preference.preferred, ...preference.alternatives];
    // Which other servers have a role's capabilities is for the router to say.
    return servers.includes(server) || preference.capabilities?.length
      ? []
      : [{ field, message: `"${server}" cannot be the ${type}; use one of: ${listed(servers)}` }];
  });
  if (errors.length > 0) throw Refusal.ofFields('invalid_selection', errors);
}

/** For each kind of tool and each server that the plan uses: which server, and why. */
export function bindTools({ capsule, tools, toolbox, chosen, used, credentialsOf }: BindingRequest): ToolSuggestion[] {
  const roles = [...new Set(tools.map((name) => splitTool(name)[0]))].sort();
  return roles.map((type) => {
    const needed = tools.map(splitTool).flatMap(([role, tool]) => (role === type ? [tool] : []));
    const preference = own(capsule.tool_preferences, type);
    const { preferred, alternatives } = preference ?? { preferred: type, alternatives: [] };
    const obstacleTo = (server: string): string | undefined => {
      const offer = toolbox.get(server);
      if (offer?.status !== 'available')
        return `${server} is ${(offer?.status ?? 'not_configured').replace('_', ' ').replace('missing', 'without its')}`;
      const lacking = needed.filter((tool) => !offer.tools.has(tool));
      return lacking.length > 0 ? `${server} lacks ${listed(lacking)}` : undefined;
    };
    const suggest = (server: string | null, reason: string): ToolSuggestion => {
      return {
        type,
        preferred,
        alternatives,
        chosen: server,
        reason,
        credentials: server ? credentialsOf(server) : [],
      };
    };

    const servers = [preferred, ...alternatives];
    const [byHand, earlier] = [own(chosen, type), own(used, type)];
    if (byHand && servers.includes(byHand)) return suggest(byHand, 'a person chose it');
    if (!preference) return suggest(type, 'the capsule names it');
    // Another server would mean making everything again.
    if (earlier && servers.includes(earlier)) return suggest(earlier, 'the last run used it');
    const best = servers.find((server) => !obstacleTo(server));
    if (best === preferred) return suggest(best, 'the capsule prefers it, and it has every tool that the plan needs');
    const passedOver = servers
      .slice(0, best ? servers.indexOf(best) : undefined)
      .map(obstacleTo)
      .join('; ');
    return suggest(
      best ?? null,
      best ? `it is the fallback, because ${passedOver}` : `no server can be used: ${passedOver}`,
    );
  });
}

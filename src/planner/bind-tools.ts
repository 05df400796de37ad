import type { Capsule } from '../domain/capsule/schema.js';
import { splitTool } from '../domain/capsule/structure.js';
import { own } from '../domain/json.js';
import { Refusal } from '../domain/refusal.js';
import { listed, suggestion } from '../domain/wording.js';

export type Preference = Capsule['tool_preferences'][string];

/** The servers that may play a role, best first: those that the capsule names, then any other with its capabilities. */
export function candidatesFor(
  { preferred, alternatives, capabilities = [], if_configured }: Preference,
  capableOf: (capabilities: string[]) => string[],
): string[] {
  const isAbsent = if_configured && alternatives.length > 0 && !capableOf([]).includes(preferred);
  return [
    ...new Set([
      ...(isAbsent ? [] : [preferred]),
      ...alternatives,
      ...(capabilities.length > 0 ? capableOf(capabilities) : []),
    ]),
  ];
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
    const preference = own(tool_preferences, type);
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

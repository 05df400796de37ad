import { counted, listed } from '../../domain/wording.js';
import { IGNORED_KEYS } from '../../platform/config/pasted-keys.js';
import type { ServerDefinition } from '../../registry/define-servers.js';
import type { ServerView } from '../../registry/server-view.js';
import { findingsOf, type Finding } from './finding.js';

const { ok, warning, failed } = findingsOf('servers');

/** A built-in server that the operator never named may be one that nobody needs. */
export function serverFinding(server: ServerView, isConfigured: boolean): Finding {
  const { name, status, reason, stale, tools, transport, protocol_version, latency_ms } = server;
  if (stale) return warning(reason ?? '', `Run \`launchgate worker --task-queue ${server.task_queue}\`.`);
  if (status !== 'available') return (isConfigured ? failed : warning)(reason ?? '', cureFor(server));
  if (tools === 0) return warning(`${name} offers no tool`, 'Check its "allow" list.');
  return ok(`${name}: ${counted(tools, 'tool')}; ${transport}, MCP ${protocol_version}, ${latency_ms} ms`);
}

/** What was pasted from another client and does nothing here, and what its `tools` say of tools that it lacks. */
export function settingsFindings({ name, settings }: ServerDefinition, tools: readonly string[]): Finding[] {
  const ignored = (Object.keys(IGNORED_KEYS) as (keyof typeof IGNORED_KEYS)[])
    .filter((key) => settings[key] !== undefined)
    .map((key) => warning(`${name}: "${key}" is ignored: ${IGNORED_KEYS[key]}`, 'Remove it.'));
  const named = [...(settings.allow ?? []), ...Object.keys(settings.tools)].filter((glob) => !/[*?]/.test(glob));
  const absent = tools.length > 0 ? [...new Set(named)].filter((tool) => !tools.includes(`${name}.${tool}`)) : [];
  const cure = `See \`launchgate tools list ${name}\`.`;
  const slips =
    absent.length > 0 ? [warning(`${name}: its settings name ${listed(absent)}, which it does not offer`, cure)] : [];
  return [...ignored, ...slips];
}

function cureFor({ name, status, transport, variables, task_queue, last_error }: ServerView): string | undefined {
  const unset = variables.filter(({ set, required }) => required && !set).map((variable) => variable.name);
  if (status === 'missing_credentials' && unset.length > 0) {
    const steps = unset.map((source) => source.replace(/^env:/, 'set ').replace(/^file:/, 'write the file '));
    return `Where Launchgate runs, ${steps.join(' and ')}.`;
  }
  // These reasons hold their cure.
  if (transport === 'built_in' || (task_queue !== null && last_error === null)) return undefined;
  return `Mend the server or mcpServers.${name}, and try it with \`launchgate tools list ${name}\`.`;
}

import { splitTool } from '../capsule/structure.js';
import { bind } from '../expressions/late-values.js';
import { Template } from '../expressions/template.js';
import { own, type Json, type JsonObject } from '../json.js';
import { schemaFaults } from '../tool-schema.js';
import type { Tool, Toolbox } from '../tool.js';
import { suggestion } from '../wording.js';
import { CONFIRM, type Call, type Notice } from './manifest.js';

/** What stands in for a tool that cannot be found. A manifest that holds it has a problem, and is never approved. */
const MISSING = {
  effect: 'destructive',
  effect_declared: false,
  repeatable: false,
  unattended: false,
  cost: 0,
  tokens: 0,
} as const;

/** What a confirm step has in place of a call. Asking again harms nothing. */
export function confirmCall(args: JsonObject): Call {
  const harmless = { effect: 'read', effect_declared: true, repeatable: true } as const;
  return { tool: CONFIRM, args, tool_hash: '', ...MISSING, ...harmless };
}

const MOST_NOTICES = 100;

/** Each message once, and a bounded number of them. */
export class Notices {
  private readonly byMessage = new Map<string, Notice>();

  add(code: string, message: string): void {
    if (this.byMessage.size < MOST_NOTICES) this.byMessage.set(message, { code, message });
  }

  list(): Notice[] {
    return [...this.byMessage.values()];
  }
}

/** Ties calls to the tools as they are now, and collects what is wrong with them. */
export class Pins {
  readonly problems = new Notices();
  readonly warnings = new Notices();

  constructor(
    private readonly toolbox: Toolbox,
    /** A kind of tool, and the server that plays it. */
    private readonly bindings: Record<string, string> = {},
  ) {}

  /** The call of a tool as a capsule names it. */
  call(where: string, named: string, args: JsonObject, failWhen?: Json): Call {
    const [role, tool] = splitTool(named);
    return this.pin(where, `${own(this.bindings, role) ?? role}.${tool}`, args, failWhen);
  }

  pin(where: string, name: string, args: JsonObject, failWhen?: Json): Call {
    const tool = this.find(name);
    if (!tool) return { tool: name, args, tool_hash: '', ...MISSING };
    for (const fault of schemaFaults(tool.input_schema, args, { allowLate: true })) {
      this.problems.add('invalid_arguments', `${where}: ${name} would refuse its arguments: ${fault}`);
    }
    const {
      hash: tool_hash,
      effect,
      effect_declared,
      repeatable,
      unattended,
      built_in,
      cost,
      tokens,
      task_queue,
    } = tool;
    const conditions = [tool.fail_when && bind(Template.around(tool.fail_when), {}), failWhen].flatMap(
      (one) => one ?? [],
    );
    const fail_when = conditions.length > 0 ? conditions : undefined;
    return {
      tool: name,
      args,
      tool_hash,
      effect,
      effect_declared,
      repeatable,
      unattended,
      built_in,
      cost,
      tokens,
      task_queue,
      fail_when,
    };
  }

  /** Undefined, with a problem, for a tool that cannot be used. */
  find(name: string): Tool | undefined {
    const [server, toolName] = splitTool(name);
    const offer = this.toolbox.get(server) ?? { status: 'not_configured', reason: `there is no server "${server}"` };
    if (offer.status !== 'available') {
      this.problems.add(offer.status === 'not_configured' ? 'unknown_server' : `server_${offer.status}`, offer.reason);
      return undefined;
    }
    if (offer.stale) this.warnings.add('stale_tools', offer.stale);
    const tool = offer.tools.get(toolName);
    if (!tool) {
      this.problems.add(
        'unknown_tool',
        `the server "${server}" offers no tool "${toolName}"${suggestion(toolName, offer.tools.keys())}`,
      );
    }
    return tool;
  }
}

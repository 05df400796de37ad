import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Template } from '../domain/expressions/template.js';
import { checkShape, closed } from '../domain/faults.js';
import type { JsonObject } from '../domain/json.js';
import { messageOf } from '../domain/refusal.js';
import { suggestion } from '../domain/wording.js';
import { formatFault } from '../domain/yaml-file.js';
import { PACKAGE_ROOT } from '../platform/package-root.js';
import { readYaml } from '../platform/read-yaml.js';

const CONTEXT = ['request', 'persona', 'guidelines', 'notes', 'memory', 'schema'] as const;

/** Each template, with what it may read. */
const VARIABLES = {
  choose: [...CONTEXT, 'capsules'],
  compose: [...CONTEXT, 'tools', 'max_steps'],
  task: ['instructions', 'material', 'schema'],
  repair: ['faults', 'schema'],
} as const;
export type PromptName = keyof typeof VARIABLES;

function templateOver(names: readonly string[]): z.ZodType<Template, string> {
  return z.string().transform((text, context) => {
    try {
      const template = Template.parse(text);
      const [unknown] = template.references.find(([root]) => !names.includes(root)) ?? [];
      if (unknown) throw new Error(`"${unknown}" cannot be read here${suggestion(unknown, names)}`);
      return template;
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
      return z.NEVER;
    }
  });
}

/** The built-in prompt templates, each overridden by a file of the same name in the operator's folder. */
export class Prompts {
  private readonly templates = new Map<string, { system?: Template; user: Template }>();

  /** Throws for a faulty file, so that it stops the start and not a request. */
  constructor(folder?: string) {
    if (folder !== undefined && !existsSync(folder)) throw new Error(`llm.prompts: there is no folder ${folder}`);
    for (const [name, variables] of Object.entries(VARIABLES)) {
      const own = folder === undefined ? undefined : join(folder, `${name}.yaml`);
      const source = readYaml(own && existsSync(own) ? own : join(PACKAGE_ROOT, 'prompts', `${name}.yaml`));
      const shape = closed({ system: templateOver(variables).optional(), user: templateOver(variables) });
      const { value, faults = [] } = checkShape(shape, source.value);
      const found = source.faults.length > 0 ? source.faults : faults.map((fault) => source.locate(fault));
      if (!value) throw new Error(found.map(formatFault).join('\n'));
      this.templates.set(name, value);
    }
  }

  render(name: PromptName, variables: JsonObject): { system: string; user: string } {
    const { system, user } = this.templates.get(name) ?? {};
    return { system: system?.renderText(variables) ?? '', user: user?.renderText(variables) ?? '' };
  }
}

import type { Capsule, Risk } from '../domain/capsule/schema.js';
import type { ToolSuggestion } from '../domain/draft.js';
import { Expression } from '../domain/expressions/expression.js';
import { ExpressionError } from '../domain/expressions/meter.js';
import { Template } from '../domain/expressions/template.js';
import type { Wizard } from '../domain/intake/wizard.js';
import { clipped, visible } from '../domain/wording.js';

export function objectiveFrom(text: string): string {
  return clipped(visible(text.replace(/\s+/g, ' ').trim()), 200);
}

/** The capsule's own wording once its answers are known, and until then the prompt. */
export function objectiveOf(capsule: Capsule, wizard: Wizard, prompt: string): string {
  const template = Template.parse(capsule.objective ?? '');
  try {
    return objectiveFrom(
      (wizard.knows(template.references) && template.renderText(wizard.scope)) || prompt || capsule.title,
    );
  } catch (error) {
    if (error instanceof ExpressionError) return objectiveFrom(prompt || capsule.title);
    throw error;
  }
}

/** The capsule's risks, the tenant's, and those of falling back to another server. */
export function risksOf(
  capsule: Capsule,
  ofTenant: readonly Risk[],
  wizard: Wizard,
  suggestions: readonly ToolSuggestion[],
): string[] {
  const scope = { ...wizard.scope, capsule: capsule.id };
  const stated = [...capsule.risks, ...ofTenant].flatMap(({ when = 'true', text }) => {
    try {
      const [condition, template] = [Expression.parse(when), Template.parse(text)];
      const holds = wizard.knows([...condition.references, ...template.references]) && condition.holds(scope);
      return holds ? [template.renderText(scope)] : [];
    } catch (error) {
      // A risk that cannot be ruled out is shown.
      if (error instanceof ExpressionError) return [text];
      throw error;
    }
  });
  const fallbacks = suggestions
    .filter(({ chosen, preferred }) => chosen !== null && chosen !== preferred)
    .map(({ type, chosen, preferred, reason }) => `The ${type} is ${chosen}, not ${preferred}: ${reason}.`);
  return [...new Set([...stated, ...fallbacks])];
}

import { stringify } from 'yaml';
import { INLINE } from '../domain/capsule/schema.js';
import { contains } from '../domain/expressions/markers.js';
import { Template } from '../domain/expressions/template.js';
import { isObject, own, type Json, type JsonObject } from '../domain/json.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { labelOf } from '../domain/wording.js';
import { asLiteral } from '../planner/compose/questions.js';
import type { Plans } from '../plans/plans.js';
import { readRevision } from '../plans/revisions.js';

/** Turns a plan that worked into a capsule's text. An operator, not the API, puts it into a folder. */
export class SavedCapsules {
  constructor(private readonly plans: Plans) {}

  yamlOf(actor: Principal, planId: string, id: string): Promise<string> {
    return this.plans.read(actor, planId, async (plan, sql) => {
      if (plan.capsule !== INLINE || plan.status !== 'completed') {
        throw new Refusal(
          'invalid_state',
          'Only a composed or inline plan that has completed can be saved as a capsule.',
        );
      }
      const { basis, outline } = await readRevision(sql, plan.id, plan.revision, 'basis', 'outline');
      const definition = JSON.parse(basis.capsule_text ?? '{}') as JsonObject;
      // The answers that worked are offered next time. A secret's is only a reference, and so is left out.
      const withDefaults = (questions: Json | undefined): Json[] | undefined =>
        (questions as JsonObject[] | undefined)?.map((question) => {
          const value = own(outline.answers, question.id as string)?.value ?? null;
          const saved = { ...question, ...keptOptions(question.options) };
          return value === null || isObject(value) ? saved : { ...saved, default: asLiteral(value) };
        });
      const capsule = {
        id,
        title: labelOf(id),
        examples: [outline.objective],
        ...Object.fromEntries(Object.entries(definition).filter(([key]) => key !== 'id')),
        intake_schema: withDefaults(definition.intake_schema),
        modules: (definition.modules as JsonObject[] | undefined)?.map((module) => ({
          ...module,
          questions: withDefaults(module.questions),
        })),
      };
      return stringify(capsule, { lineWidth: 0, aliasDuplicateObjects: false });
    });
  }
}

/** In a file, options that are numbers would load as text; an expression keeps them as they are. */
function keptOptions(options: Json | undefined): JsonObject {
  const hasNumbers = contains(options ?? null, (part) => typeof part === 'number' || typeof part === 'boolean');
  return hasNumbers ? { options: Template.around(JSON.stringify(options)) } : {};
}

import { INLINE, type Capsule } from '../domain/capsule/schema.js';
import type { Basis } from '../domain/draft.js';
import { escapeMarkers } from '../domain/expressions/markers.js';
import { metered } from '../domain/expressions/meter.js';
import type { LookupRecords, Repeat } from '../domain/intake/lookup-records.js';
import { confirmationOf } from '../domain/intake/module-outlines.js';
import { checkSelection, selectionWithout } from '../domain/intake/selection.js';
import { Wizard, type Offer } from '../domain/intake/wizard.js';
import { mapValues, own, type JsonObject } from '../domain/json.js';
import { Refusal } from '../domain/refusal.js';
import type { Drafting } from '../plans/drafting.js';
import type { TenantConfig } from '../platform/config/schema.js';
import { checkToolChoices } from './bind-tools.js';
import type { Choice } from './choose-capsule.js';
import { tenantAs } from './context.js';
import { objectiveFrom } from './describe-plan.js';
import { notToRecall, type Stated } from './extract/read-by-rules.js';

/** What a request changes in a plan. */
export interface Edit {
  /** The capsule to use from now on. */
  choice?: Choice;
  answers?: JsonObject;
  accept_defaults?: boolean;
  modules?: string[];
  tools?: Record<string, string>;
  confirm?: string[];
  /** Read every tool list again. */
  afresh?: boolean;
  repeat?: Repeat;
}

export interface Sources {
  /** What the prompt says, for a plan's first draft. */
  stated?: Stated;
  tenant: TenantConfig;
  session: JsonObject;
  memory: JsonObject;
  looked: LookupRecords;
  /** The value of a generated secret. */
  generate: (questionId: string) => string;
}

export function heldAnswers({ basis, secrets }: Drafting): JsonObject {
  return basis.held?.reference ? (secrets.open(basis.held.reference) as JsonObject) : {};
}

/** Takes the edit, and what each source of answers offers, into the basis. Or refuses all of it. */
export function takeAnswers(
  capsule: Capsule,
  drafting: Drafting,
  edit: Edit,
  sources: Sources,
): { basis: Basis; wizard: Wizard } {
  const { plan, secrets } = drafting;
  const { held, ...basis } = drafting.basis;
  if (edit.modules) checkSelection(capsule, edit.modules);
  checkToolChoices(capsule, edit.tools ?? {});
  const { stated } = sources;
  const inputs = {
    ...basis.inputs,
    modules:
      edit.modules ??
      basis.inputs.modules ??
      (stated?.without.length ? selectionWithout(capsule, stated.without) : undefined),
    tools: { ...basis.inputs.tools, ...edit.tools },
  };

  // An inline definition is filled only from its own request: it could ask for a tenant's values, and send them anywhere.
  const isInline = capsule.id === INLINE;
  const vars = isInline ? {} : sources.tenant.vars;
  const spoken = notToRecall(plan.prompt, capsule);
  // What is answered stays so, whatever these sources come to say later.
  const unanswered = (answers: JsonObject): JsonObject =>
    isInline
      ? {}
      : Object.fromEntries(Object.entries(answers).filter(([id]) => !own(inputs.answers, id) && !spoken.includes(id)));
  const offers: Offer[] = [
    { source: 'user', answers: edit.answers ?? {}, isBinding: true },
    { source: 'user', answers: heldAnswers(drafting) },
    { source: 'prompt', answers: stated?.answers ?? {} },
    { source: 'session', answers: unanswered(sources.session) },
    { source: 'tenant', answers: unanswered(tenantAs(sources.tenant, plan.persona).defaults) },
    { source: 'memory', answers: unanswered(sources.memory) },
  ];
  const wizard = metered(() => {
    return new Wizard({
      capsule,
      inputs,
      offers,
      acceptDefaults: edit.accept_defaults === true || held?.accept_defaults === true,
      vars: mapValues(capsule.vars, (value, name) => escapeMarkers(own(vars, name) ?? value)),
      plan: {
        id: plan.id,
        objective: objectiveFrom(plan.prompt),
        requester: plan.requester,
        created_at: plan.created_at.toISOString(),
      },
      looked: sources.looked,
      secrets: { seal: secrets.seal, generate: sources.generate },
    });
  });
  if (wizard.errors.length > 0) throw Refusal.ofFields('invalid_answers', wizard.errors);

  // A lookup that is still wanted may settle a module's questions; this is called again once it is made.
  const confirming = wizard.lookups.wanted.length > 0 ? [] : (edit.confirm ?? []);
  const confirmed = {
    ...inputs.confirmed,
    ...Object.fromEntries(confirming.map((id) => [id, confirm(id, capsule, wizard)])),
  };
  const capsule_text = edit.choice?.entry?.text ?? basis.capsule_text;
  return {
    wizard,
    basis: {
      ...basis,
      capsule,
      capsule_text,
      lookups: Object.keys(sources.looked).length > 0 ? sources.looked : undefined,
      inputs: { ...inputs, answers: Object.fromEntries(wizard.stored), confirmed },
    },
  };
}

function confirm(id: string, capsule: Capsule, wizard: Wizard): string {
  const module = capsule.modules.find((each) => each.id === id);
  const isAnswered =
    wizard.modules.get(id) === 'present' && module?.questions.every((question) => wizard.isSettled(question.id));
  if (module && isAnswered) return confirmationOf(module, wizard);
  const message = `"${id}" ${module ? 'is left out or has open questions; answer them first' : 'is not a module of this plan'}`;
  throw Refusal.ofFields('invalid_selection', [{ field: 'confirm', message }]);
}

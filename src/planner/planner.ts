import { randomBytes } from 'node:crypto';
import { INLINE, type Capsule } from '../domain/capsule/schema.js';
import { allQuestions, splitTool, toolsNamed } from '../domain/capsule/structure.js';
import type { Basis, Decision, Draft, Outline } from '../domain/draft.js';
import { escapeMarkers } from '../domain/expressions/markers.js';
import { metered } from '../domain/expressions/meter.js';
import { confirmationOf, outlineModules } from '../domain/intake/module-outlines.js';
import { checkSelection } from '../domain/intake/selection.js';
import { Wizard, type Offer } from '../domain/intake/wizard.js';
import { mapValues, own, type JsonObject } from '../domain/json.js';
import { NO_HISTORY, resultsNeeded } from '../domain/manifest/amend.js';
import { compile, type Compiled } from '../domain/manifest/compile.js';
import { Pins } from '../domain/manifest/pin.js';
import { Refusal } from '../domain/refusal.js';
import type { Toolbox } from '../domain/tool.js';
import { listed } from '../domain/wording.js';
import type { Drafting } from '../plans/drafting.js';
import type { Config } from '../platform/config/load-config.js';
import type { Logger } from '../platform/log.js';
import type { Registry } from '../registry/registry.js';
import { bindTools, checkToolChoices, serversFor } from './bind-tools.js';
import type { Choice } from './choose-capsule.js';
import { objectiveFrom, objectiveOf, risksOf } from './describe-plan.js';
import { draftManifest } from './draft-manifest.js';
import { extractAnswers } from './extract-answers.js';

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
}

const NOTHING: Compiled = { modules: [], steps: [], joins: [], skipped: [], outputs: {} };

/** Turns a plan's basis and an edit into its next draft. It stores nothing, and calls no tool. */
export class Planner {
  constructor(
    private readonly registry: Registry,
    private readonly config: Config,
    private readonly log: Logger,
  ) {}

  async draft(drafting: Drafting, edit: Edit): Promise<Draft> {
    const { id: plan_id, session_id, trace_id } = drafting.plan;
    const log = this.log.child({ plan_id, session_id, trace_id });
    const begun = performance.now();
    const duration = (): number => Math.round(performance.now() - begun);
    log.info('planning started');
    try {
      const capsule = edit.choice?.entry?.capsule ?? drafting.basis.capsule;
      const draft = capsule ? await this.draftWith(capsule, drafting, edit) : withoutCapsule(drafting, edit);
      const { questions, review } = draft.outline;
      log.info(
        { capsule: capsule?.id ?? null, questions: questions.length, digest: review?.digest, duration_ms: duration() },
        'planning finished',
      );
      return draft;
    } catch (error) {
      log.info(
        { code: error instanceof Refusal ? error.code : 'internal', duration_ms: duration() },
        'planning refused',
      );
      throw error;
    }
  }

  private async draftWith(capsule: Capsule, drafting: Drafting, edit: Edit): Promise<Draft> {
    const { plan, previous } = drafting;
    const tenant = this.config.tenant(plan.tenant);
    const { basis, wizard } = this.ask(capsule, drafting, edit);
    const objective = objectiveOf(capsule, wizard, plan.prompt);
    const isUndo = basis.action === 'undo';

    const tools = toolsNamed(capsule.modules.filter(({ id }) => wizard.modules.get(id) !== 'absent'));
    const earlier = plan.run > 0 ? await drafting.readHistory() : NO_HISTORY;
    const undoServers = earlier.effects.flatMap(({ undo }) => (undo ? [splitTool(undo.tool)[0]] : []));
    const servers = [...(isUndo ? [] : serversFor(capsule, tools)), ...undoServers];
    const toolbox: Toolbox = await this.registry.toolbox(plan.tenant, servers, { afresh: edit.afresh });
    const suggestions = isUndo
      ? (previous?.tool_suggestions ?? [])
      : bindTools({
          capsule,
          tools,
          toolbox,
          chosen: basis.inputs.tools,
          used: drafting.serversUsed,
          credentialsOf: (server) => this.registry.credentialsOf(server),
        });
    const pins = new Pins(
      toolbox,
      Object.fromEntries(suggestions.map(({ type, chosen, preferred }) => [type, chosen ?? preferred])),
    );
    const routing = suggestions.map(({ type, chosen, reason, preferred, alternatives }): Decision => {
      return {
        kind: 'routing',
        subject: type,
        chosen,
        reason,
        alternatives: [preferred, ...alternatives].filter((server) => server !== chosen),
      };
    });
    const planning = edit.choice
      ? [edit.choice.decision]
      : (previous?.decisions.filter(({ kind }) => kind === 'planning') ?? []);

    const answers = Object.fromEntries(wizard.answers);
    const questions = isUndo ? [] : wizard.open;
    let reviewed: ReturnType<typeof draftManifest> | undefined;
    if (questions.length === 0) {
      const scope = { ...wizard.scope, plan: { ...wizard.scope.plan, objective } };
      const wanted = isUndo
        ? NOTHING
        : compile({ capsule, scope, isPresent: (id) => wizard.modules.get(id) === 'present', pins });
      const history = earlier.effects.length > 0 ? await drafting.readHistory(resultsNeeded(wanted.steps)) : earlier;
      reviewed = draftManifest({
        plan,
        basis,
        answers: mapValues(answers, ({ value }) => value),
        wanted,
        history,
        pins,
        policy: tenant.policy,
      });
    }
    if (drafting.doubtful.length > 0) {
      pins.warnings.add(
        'may_have_run',
        `${listed(drafting.doubtful)} may have taken effect in the last run, but counts as not done. Look before you approve.`,
      );
    }

    const outline: Outline = {
      ...{ objective, answers, questions, tool_suggestions: suggestions, review: reviewed?.review },
      modules: outlineModules(capsule, wizard, basis.inputs.confirmed),
      risks: isUndo ? [] : risksOf(capsule, tenant.risks, wizard, suggestions),
      problems: [...(isUndo ? [] : wizard.problems), ...pins.problems.list()],
      warnings: [...wizard.warnings, ...pins.warnings.list()],
      decisions: [...planning, ...routing, ...(reviewed ? [reviewed.decision] : [])],
    };
    return { basis, outline, manifest: reviewed?.manifest ?? null };
  }

  /** Takes the edit into the basis, or refuses all of it. */
  private ask(capsule: Capsule, { plan, basis, secrets }: Drafting, edit: Edit): { basis: Basis; wizard: Wizard } {
    if (edit.modules) checkSelection(capsule, edit.modules);
    checkToolChoices(capsule, edit.tools ?? {});
    const inputs = {
      ...basis.inputs,
      modules: edit.modules ?? basis.inputs.modules,
      tools: { ...basis.inputs.tools, ...edit.tools },
    };
    // An inline definition is filled only from its own request: it could otherwise ask for a tenant's values, and send them anywhere.
    const tenant = capsule.id === INLINE ? { defaults: {}, vars: {} } : this.config.tenant(plan.tenant);
    const { held, ...rest } = basis;
    const offers: Offer[] = [
      { source: 'user', answers: edit.answers ?? {}, isBinding: true },
      { source: 'user', answers: held?.reference ? (secrets.open(held.reference) as JsonObject) : {} },
      { source: 'prompt', answers: basis.capsule ? {} : extractAnswers(plan.prompt, allQuestions(capsule)) },
      {
        source: 'tenant',
        answers: Object.fromEntries(Object.entries(tenant.defaults).filter(([id]) => !own(inputs.answers, id))),
      },
    ];
    const wizard = metered(() => {
      return new Wizard({
        ...{ capsule, inputs, offers },
        acceptDefaults: edit.accept_defaults === true || held?.accept_defaults === true,
        vars: mapValues(capsule.vars, (value, name) =>
          escapeMarkers(own<JsonObject[string]>(tenant.vars, name) ?? value),
        ),
        plan: {
          id: plan.id,
          objective: objectiveFrom(plan.prompt),
          requester: plan.requester,
          created_at: plan.created_at.toISOString(),
        },
        secrets: { seal: secrets.seal, generate: () => randomBytes(24).toString('base64url') },
      });
    });
    if (wizard.errors.length > 0) throw Refusal.ofFields('invalid_answers', wizard.errors);

    const confirmed = { ...inputs.confirmed };
    for (const id of edit.confirm ?? []) {
      const module = capsule.modules.find((each) => each.id === id);
      const isAnswered =
        wizard.modules.get(id) === 'present' && module?.questions.every((question) => wizard.isSettled(question.id));
      if (!module || !isAnswered) {
        const message = `"${id}" ${module ? 'is left out or has open questions; answer them first' : 'is not a module of this plan'}`;
        throw Refusal.ofFields('invalid_selection', [{ field: 'confirm', message }]);
      }
      confirmed[id] = confirmationOf(module, wizard);
    }
    const capsule_text = edit.choice?.entry?.text ?? basis.capsule_text;
    return {
      wizard,
      basis: {
        ...rest,
        capsule,
        capsule_text,
        inputs: { ...inputs, answers: Object.fromEntries(wizard.stored), confirmed },
      },
    };
  }
}

/** Asks which capsule is meant, and keeps what has been answered for when that is known. */
function withoutCapsule({ plan, basis, secrets, previous }: Drafting, edit: Edit): Draft {
  if (edit.modules ?? edit.tools ?? edit.confirm) {
    throw new Refusal('invalid_selection', 'The plan has no capsule yet. Answer the question "capsule" first.');
  }
  const { held } = basis;
  const answers = { ...(held?.reference ? (secrets.open(held.reference) as JsonObject) : {}), ...edit.answers };
  const reference = Object.keys(answers).length > 0 ? secrets.seal(answers, { masks: false }).$secret : null;
  const outline: Outline = {
    ...{
      objective: objectiveFrom(plan.prompt),
      answers: {},
      modules: [],
      tool_suggestions: [],
      risks: [],
      problems: [],
      warnings: [],
    },
    questions: edit.choice?.question ? [edit.choice.question] : (previous?.questions ?? []),
    decisions: edit.choice ? [edit.choice.decision] : (previous?.decisions ?? []),
  };
  return {
    basis: { ...basis, held: { reference, accept_defaults: edit.accept_defaults ?? held?.accept_defaults ?? false } },
    outline,
    manifest: null,
  };
}

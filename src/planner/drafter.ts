import { randomBytes } from 'node:crypto';
import type { LookupCaller } from '../calls/lookup-caller.js';
import type { Capsule } from '../domain/capsule/schema.js';
import { splitTool } from '../domain/capsule/structure.js';
import type { Basis, Decision, Draft, Outline, ToolSuggestion } from '../domain/draft.js';
import { problemsOf, stillFrozen, type LookupRecords } from '../domain/intake/lookup-records.js';
import { outlineModules } from '../domain/intake/module-outlines.js';
import type { Wizard } from '../domain/intake/wizard.js';
import { mapValues, own } from '../domain/json.js';
import { NO_HISTORY, resultsNeeded } from '../domain/manifest/amend.js';
import { compile, type Compiled } from '../domain/manifest/compile.js';
import { Pins } from '../domain/manifest/pin.js';
import { RecentMap } from '../domain/recent-map.js';
import { Refusal } from '../domain/refusal.js';
import { listed } from '../domain/wording.js';
import type { Recall } from '../memory/recall.js';
import type { Drafting } from '../plans/drafting.js';
import type { Config } from '../platform/config/load-config.js';
import type { Registry } from '../registry/registry.js';
import { objectiveFrom, objectiveOf, risksOf } from './describe-plan.js';
import { draftManifest } from './draft-manifest.js';
import { PlanHost } from './plan-host.js';
import { readPrompt } from './read-prompt.js';
import { Router, type Routes } from './router.js';
import { heldAnswers, takeAnswers, type Edit } from './take-answers.js';
import { serversIn, withLookups } from './with-lookups.js';

const NOTHING: Compiled = { modules: [], steps: [], joins: [], skipped: [], outputs: {} };

type Taken = { basis: Basis; wizard: Wizard };
type Intake = Taken & { routes: Routes; tools: string[] };

/** Checks what was proposed or edited against the capsule, the tools and the policy. It trusts no source. */
export class Drafter {
  constructor(
    private readonly registry: Registry,
    private readonly lookups: LookupCaller,
    private readonly recall: Recall,
    private readonly config: Config,
  ) {}

  async draft(drafting: Drafting, edit: Edit): Promise<Draft> {
    const capsule = edit.choice?.entry?.capsule ?? drafting.basis.capsule;
    return capsule ? this.withCapsule(capsule, drafting, edit) : withoutCapsule(drafting, edit);
  }

  private async withCapsule(capsule: Capsule, drafting: Drafting, edit: Edit): Promise<Draft> {
    const { plan } = drafting;
    const tenant = this.config.tenant(plan.tenant);
    const earlier = plan.run > 0 ? await drafting.readHistory() : NO_HISTORY;
    const undoServers = earlier.effects.flatMap(({ undo }) => (undo ? [splitTool(undo.tool)[0]] : []));
    const host = new PlanHost(this.registry, plan.run > 0, drafting.basis.host_queue);
    const { basis, wizard, tools, routes } = await this.intake(capsule, drafting, edit, host, undoServers);
    const objective = objectiveOf(capsule, wizard, plan.prompt);
    const isUndo = basis.action === 'undo';
    const { suggestions } = routes;
    const servers = serversIn(suggestions);
    const pins = new Pins(routes.toolbox, servers);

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

    const called = tools.map(splitTool).map(([role, tool]) => `${own(servers, role) ?? role}.${tool}`);
    const { origin, warnings, decisions } = planningOf(drafting, edit);
    const outline: Outline = {
      objective,
      origin,
      answers,
      questions,
      answered_questions: wizard.answered,
      tool_suggestions: suggestions,
      review: reviewed?.review,
      modules: outlineModules(capsule, wizard, basis.inputs.confirmed),
      risks: isUndo
        ? []
        : [...risksOf(capsule, tenant.risks, wizard, suggestions), ...(await this.recall.risks(plan, capsule, called))],
      problems: isUndo ? pins.problems.list() : problemsOf(wizard, [...routes.problems, ...pins.problems.list()]),
      warnings: [
        ...warnings,
        ...wizard.warnings,
        ...pins.warnings.list(),
        ...host.warnings(reviewed?.manifest.steps ?? []),
      ],
      decisions: [...decisions, ...suggestions.map(routingOf), ...(reviewed ? [reviewed.decision] : [])],
    };
    return { basis, outline, manifest: reviewed?.manifest ?? null };
  }

  private async intake(
    capsule: Capsule,
    drafting: Drafting,
    edit: Edit,
    host: PlanHost,
    undoServers: string[],
  ): Promise<Intake> {
    const { plan, basis, previous, serversUsed: used } = drafting;
    // The same in every pass, since a lookup may be given one.
    const generated = new RecentMap<string, string>(Infinity);
    const sources = {
      stated: basis.capsule ? undefined : (edit.choice?.stated ?? readPrompt(plan.prompt, capsule)),
      tenant: this.config.tenant(plan.tenant),
      ...(await this.recall.answers(plan, capsule)),
      generate: (id: string) => generated.obtain(id, () => randomBytes(24).toString('base64url')),
    };
    const take = (looked: LookupRecords): Taken => takeAnswers(capsule, drafting, edit, { ...sources, looked });
    const router = new Router(this.registry, {
      tenant: plan.tenant,
      capsule,
      used,
      previous: previous?.tool_suggestions,
      afresh: edit.afresh,
    });
    const route = async (tools: string[], chosen: Record<string, string>): Promise<Routes> => {
      const routes = await router.route(tools, chosen, undoServers);
      return { ...routes, toolbox: await host.bind(routes.toolbox) };
    };
    if (basis.action === 'undo') {
      const routes = { ...(await route([], {})), suggestions: previous?.tool_suggestions ?? [] };
      return { ...take(basis.lookups ?? {}), routes, tools: [] };
    }
    const intake = await withLookups({
      capsule,
      frozen: stillFrozen(basis.lookups ?? {}, edit.repeat),
      take,
      route: (tools, taken) => route(tools, taken.basis.inputs.tools),
      make: (wanted, pins) => this.lookups.make({ drafting, capsule, wanted, pins }),
    });
    return { ...intake, basis: { ...intake.basis, host_queue: host.queue } };
  }
}

function routingOf({ type, chosen, reason, preferred, alternatives }: ToolSuggestion): Decision {
  return {
    kind: 'routing',
    subject: type,
    chosen,
    reason,
    alternatives: [preferred, ...alternatives].filter((server) => server !== chosen),
  };
}

/** How the plan came by its capsule. It stays with the plan until it gets another. */
function planningOf({ previous }: Drafting, { choice }: Edit): Pick<Outline, 'origin' | 'warnings' | 'decisions'> {
  const origin = choice?.origin ?? previous?.origin;
  const message = `The model failed, so this plan was made without it: ${origin?.fallback_reason}`;
  return {
    origin,
    warnings: origin?.fallback_reason ? [{ code: 'model_failed', message }] : [],
    decisions: choice?.decisions ?? previous?.decisions.filter(({ kind }) => kind === 'planning') ?? [],
  };
}

/** Asks which capsule is meant, and keeps what has been answered for when that is known. */
function withoutCapsule(drafting: Drafting, edit: Edit): Draft {
  const { plan, basis, secrets, previous } = drafting;
  if (edit.modules ?? edit.tools ?? edit.confirm) {
    throw new Refusal('invalid_selection', 'The plan has no capsule yet. Answer the question "capsule" first.');
  }
  const answers = { ...heldAnswers(drafting), ...edit.answers };
  const held = {
    reference: Object.keys(answers).length > 0 ? secrets.seal(answers, { masks: false }).$secret : null,
    accept_defaults: edit.accept_defaults ?? basis.held?.accept_defaults ?? false,
  };
  const outline: Outline = {
    ...planningOf(drafting, edit),
    objective: objectiveFrom(plan.prompt),
    questions: edit.choice?.question ? [edit.choice.question] : (previous?.questions ?? []),
    answers: {},
    modules: [],
    tool_suggestions: [],
    risks: [],
    problems: [],
  };
  return { basis: { ...basis, held }, outline, manifest: null };
}

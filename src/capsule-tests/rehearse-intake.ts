import { findingOf, pinLookup } from '../calls/lookup-rules.js';
import type { Capsule } from '../domain/capsule/schema.js';
import { splitTool } from '../domain/capsule/structure.js';
import { metered } from '../domain/expressions/meter.js';
import { NO_INPUTS } from '../domain/intake/answers.js';
import { problemsOf, type LookupRecords } from '../domain/intake/lookup-records.js';
import { checkSelection, selectionWithout } from '../domain/intake/selection.js';
import { Wizard } from '../domain/intake/wizard.js';
import { compile, type Compiled } from '../domain/manifest/compile.js';
import type { Notice } from '../domain/manifest/manifest.js';
import { Pins } from '../domain/manifest/pin.js';
import { Refusal } from '../domain/refusal.js';
import type { Toolbox } from '../domain/tool.js';
import { checkToolChoices } from '../planner/bind-tools.js';
import { objectiveFrom, objectiveOf, risksOf } from '../planner/describe-plan.js';
import { readPrompt } from '../planner/read-prompt.js';
import { Router, type Servers } from '../planner/router.js';
import { serversIn, withLookups } from '../planner/with-lookups.js';
import type { StandIns } from './stand-ins.js';
import type { CapsuleTest } from './test-file.js';

export const TESTER = 'tester';
const PLAN_ID = '00000000-0000-4000-8000-000000000000';

export interface Intake {
  wizard: Wizard;
  risks: string[];
  problems: Notice[];
  /** Undefined while questions are open. */
  compiled?: Compiled;
}

/** From a test's request to the steps that would be approved. Throws the `Refusal` that the API would answer with. */
export async function rehearseIntake(capsule: Capsule, test: CapsuleTest, standIns: StandIns): Promise<Intake> {
  if (test.modules) checkSelection(capsule, test.modules);
  checkToolChoices(capsule, test.tools);
  const router = new Router(asServers(standIns.toolbox), { tenant: '', capsule, used: {} });
  const { wizard, routes } = await withLookups({
    capsule,
    frozen: {},
    take: (looked) => {
      const wizard = metered(() => wizardOf(capsule, test, standIns, looked));
      if (wizard.errors.length > 0) throw Refusal.ofFields('invalid_answers', wizard.errors);
      return { wizard };
    },
    route: async (tools) => {
      const routes = await router.route(tools, test.tools);
      standIns.servers = serversIn(routes.suggestions);
      return routes;
    },
    make: (wanted, pins) => {
      const { name, args, timeout } = wanted;
      const { call, error } = pinLookup(wanted, pins);
      const finding = error
        ? { error }
        : findingOf(standIns.call(`lookups.${name}`, call.tool, { args }), call, timeout);
      return Promise.resolve({ ...wanted, server: splitTool(call.tool)[0], ...finding });
    },
  });

  const pins = new Pins(routes.toolbox, standIns.servers);
  const scope = {
    ...wizard.scope,
    plan: { ...wizard.scope.plan, objective: objectiveOf(capsule, wizard, test.prompt) },
  };
  const isPresent = (id: string): boolean => wizard.modules.get(id) === 'present';
  return {
    wizard,
    compiled: wizard.open.length > 0 ? undefined : compile({ capsule, scope, isPresent, pins }),
    risks: risksOf(capsule, [], wizard, routes.suggestions),
    problems: problemsOf(wizard, [...routes.problems, ...pins.problems.list()]),
  };
}

/** Each has every capability, and it is always the first one's turn. */
function asServers(toolbox: Toolbox): Servers {
  return {
    toolbox: () => Promise.resolve(toolbox),
    serversOf: () => [...toolbox.keys()],
    credentialsOf: () => [],
    takeTurn: () => Promise.resolve(0),
  };
}

function wizardOf(capsule: Capsule, test: CapsuleTest, { secrets }: StandIns, looked: LookupRecords): Wizard {
  const stated = test.prompt ? readPrompt(test.prompt, capsule) : { answers: {}, without: [] };
  const modules = test.modules ?? (stated.without.length > 0 ? selectionWithout(capsule, stated.without) : undefined);
  return new Wizard({
    capsule,
    looked,
    inputs: { ...NO_INPUTS, modules },
    offers: [
      { source: 'user', answers: test.answers, isBinding: true },
      { source: 'prompt', answers: stated.answers },
    ],
    acceptDefaults: test.accept_defaults,
    vars: { ...capsule.vars, ...test.vars },
    plan: {
      id: PLAN_ID,
      objective: objectiveFrom(test.prompt),
      requester: TESTER,
      created_at: new Date(test.now).toISOString(),
    },
    secrets: { seal: secrets.seal, generate: (id) => `generated-${id}` },
  });
}

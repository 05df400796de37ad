import type { Capsule } from '../domain/capsule/schema.js';
import { isSecret } from '../domain/expressions/markers.js';
import { isObject, mapValues, type Json, type JsonObject } from '../domain/json.js';
import { Refusal } from '../domain/refusal.js';
import { MASK } from '../domain/run/mask.js';
import { STEP_STATUS } from '../domain/run/states.js';
import type { Toolbox } from '../domain/tool.js';
import type { CallNames } from './call-names.js';
import { differences, type Difference } from './differences.js';
import { rehearseIntake, type Intake } from './rehearse-intake.js';
import { RehearsedRun } from './rehearse-run.js';
import type { RehearsedStep } from './rehearse-step.js';
import { StandIns, TestError, type MadeCall } from './stand-ins.js';
import type { CapsuleTest, ExpectedCall } from './test-file.js';

/** What came of a test, under the names that its `expect` has. */
type Seen = JsonObject & { status: string };

/** Empty if the test passes. Paths start at the test. */
export async function runTest(
  capsule: Capsule,
  test: CapsuleTest,
  toolbox: Toolbox,
  names: CallNames,
): Promise<Difference[]> {
  const { results, replies, decisions } = test;
  const given = { results: names.keyed(results), replies: names.keyed(replies), decisions: names.keyed(decisions) };
  const standIns = new StandIns(given, new Map([...toolbox].filter(([server]) => !test.unconfigured.includes(server))));
  const faults: string[] = [];
  try {
    const seen = await rehearse(capsule, test, standIns, faults);
    const { status, ...rest } = expectationsOf(test, names);
    // All else follows from a wrong status, so its cause is what the author needs.
    if (status !== seen.status)
      return [{ path: ['expect', 'status'], lines: [`- ${status}`, `+ ${seen.status}`, ...causesIn(seen)] }];
    const others = [...faults, ...standIns.unused()].map((line) => ({ path: [], lines: [line] }));
    return [...differences(rest, seen, ['expect']), ...others];
  } catch (error) {
    if (!(error instanceof TestError)) throw error;
    return [{ path: [], lines: [error.message] }];
  }
}

async function rehearse(capsule: Capsule, test: CapsuleTest, standIns: StandIns, faults: string[]): Promise<Seen> {
  let intake: Intake;
  try {
    intake = await rehearseIntake(capsule, test, standIns);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const errors = error.errors.length > 0 ? error.errors : [{ field: error.code, message: error.message }];
    const refused = Object.fromEntries(errors.map(({ field, message }) => [field, message]));
    return { status: 'refused', refused, calls: standIns.calls };
  }
  const { wizard, compiled, problems, risks } = intake;
  const run =
    compiled && problems.length === 0 ? new RehearsedRun(compiled, standIns, Date.parse(test.now)) : undefined;
  if (run && test.undo) {
    const isUndoable = run.status !== 'undone' && run.steps.every(({ state }) => state !== 'unknown');
    if (!isUndoable) throw new TestError('"undo" is not possible: the plan is undone already, or has an unknown step');
    run.undo();
  }
  faults.push(...(run?.faults ?? []));

  const isUndo = ({ step }: MadeCall): boolean =>
    run?.steps.some((each) => each.step.undoes && each.name === step) ?? false;
  const byStep = (pick: (step: RehearsedStep) => Json | undefined): JsonObject =>
    Object.fromEntries(
      (run?.steps ?? []).flatMap((each): [string, Json][] => {
        const value = pick(each);
        return value === undefined ? [] : [[each.name, value]];
      }),
    );
  return {
    status: run?.status ?? (compiled ? 'review' : 'intake'),
    questions: wizard.open.map(({ question_id: id, default: offered, options }) => ({
      id,
      default: offered,
      ...(options && { options: options.map(({ value }) => value) }),
    })),
    answers: Object.fromEntries([...wizard.answers].map(([id, { value }]) => [id, isSecret(value) ? MASK : value])),
    problems: problems.map(({ code, message }) => `${code}: ${message}`),
    risks,
    not_before: Object.fromEntries((compiled?.modules ?? []).map(({ id, not_before = null }) => [id, not_before])),
    calls: standIns.calls.filter((call) => !isUndo(call)),
    undo_calls: standIns.calls.filter(isUndo).map((call) => ({ ...call, step: call.step.replace(/\.undo$/, '') })),
    confirms: byStep(({ question }) => question),
    steps: {
      ...Object.fromEntries(skippedIn(capsule, intake).map((id) => [id, 'skipped'])),
      ...byStep(({ state }) => STEP_STATUS[state]),
    },
    errors: byStep(({ error }) => error && `${error.code}: ${error.message}`),
    outputs: run?.outputs ?? {},
  };
}

function skippedIn({ modules }: Capsule, { wizard, compiled }: Intake): string[] {
  const absent = modules.filter(({ id }) => wizard.modules.get(id) === 'absent');
  const ofAbsent = absent.flatMap(({ id: module, steps }) => steps.map(({ id }) => `${module}.${id}`));
  return [...ofAbsent, ...(compiled?.skipped ?? []).map(({ id }) => id)];
}

/** The test's `expect` with its shorthand written out. */
function expectationsOf({ expect, undo }: CapsuleTest, names: CallNames): Seen {
  const words = (text: string): Json => ({ $contains: text });
  const each = <T>(list: T[] | { $contains: T[] } | undefined, write: (item: T) => Json): Json | undefined =>
    list && (Array.isArray(list) ? list.map(write) : { $contains: list.$contains.map(write) });
  const call = (written: ExpectedCall): Json => {
    const { step, times = 1, ...rest } = typeof written === 'string' ? { step: written } : written;
    return { ...(step !== undefined && { step: names.full(step) }), ...rest, times };
  };
  const hasAny = (list: object | undefined): boolean => Object.keys(list ?? {}).length > 0;
  const implied = hasAny(expect.questions)
    ? 'intake'
    : hasAny(expect.problems)
      ? 'review'
      : undo
        ? 'undone'
        : 'completed';
  const written = {
    ...expect,
    refused: expect.refused && mapValues(expect.refused, words),
    questions: each(expect.questions, (question) => (isObject(question) ? question : { id: question })),
    problems: each(expect.problems, words),
    risks: each(expect.risks, words),
    calls: each(expect.calls, call),
    undo_calls: each(expect.undo_calls, call),
    confirms: expect.confirms && names.keyed(expect.confirms),
    steps: expect.steps && names.keyed(expect.steps),
    errors: expect.errors && mapValues(names.keyed(expect.errors), words),
  };
  const given = Object.fromEntries(Object.entries(written).filter(([, value]) => value !== undefined)) as JsonObject;
  return { ...given, status: expect.refused ? 'refused' : (expect.status ?? implied) };
}

function causesIn({ refused, questions, problems, errors, steps }: Seen): string[] {
  const entries = (map: Json | undefined): [string, string][] => Object.entries((map ?? {}) as Record<string, string>);
  return [
    ...entries(refused).map(([field, message]) => `${field}: ${message}`),
    ...((questions ?? []) as { id: string }[]).map(({ id }) => `the question "${id}" is open`),
    ...((problems ?? []) as string[]),
    ...entries(errors).map(([step, error]) => `${step}: ${error}`),
    ...entries(steps).flatMap(([step, status]) => (status === 'waiting' ? `${step} waits for a decision` : [])),
  ].map((line) => `  ${line}`);
}

import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { MOST_REPEATS, nextMove, NO_TRIES } from '../../src/domain/run/one-step.js';
import { outlookOf } from '../../src/domain/run/outlook.js';
import { ACTIVE, assertMove, HELD, STEP_TRANSITIONS } from '../../src/domain/run/states.js';

const SEEDED = { seed: 20261225, numRuns: 3000 };
const TIMEOUT_MS = 60_000;
const CONNECT_WITHIN_MS = 20_000;
const error = { code: 'tool_error', message: 'no' };

const steps = fc
  .record({
    effect: fc.constantFrom('read', 'write', 'destructive'),
    repeatable: fc.boolean(),
    retry: fc.record({ attempts: fc.integer({ min: 1, max: 4 }), backoff_ms: fc.constantFrom(0, 1000, 600_000) }),
    on_failure: fc.constantFrom('pause', 'fail', 'continue', 'undo'),
    reconcile: fc.constantFrom(undefined, {}),
  })
  .map((step) => ({ ...step, repeatable: step.repeatable || step.effect === 'read' }));

const RESULT = { kind: 'result', payload: {} };
const UNSENT = { kind: 'unsent', why: 'down' };
const CALL_OUTCOMES = [
  ...[RESULT, UNSENT, { kind: 'error', error }, { kind: 'unusable', error }],
  ...[false, true].map((hasEnded) => ({ kind: 'lost', why: 'silence', hasEnded })),
];
const LOOK_OUTCOMES = [RESULT, UNSENT, { kind: 'not_done' }, { kind: 'look_failed', why: 'broken' }];

/** What the world does on each turn. The script goes round, so one that never succeeds shows a loop with no bound. */
const worlds = fc.record({
  turns: fc.array(
    fc.record({
      call: fc.constantFrom(...CALL_OUTCOMES),
      look: fc.constantFrom(...LOOK_OUTCOMES),
      unprepared: fc.constantFrom(UNSENT, { kind: 'refused', error }, ...Array(6).fill(null)),
    }),
    { minLength: 1, maxLength: 6 },
  ),
  stopsAt: fc.option(fc.nat(6), { freq: 2, nil: Infinity }),
});

/** Drives a step as the runner does, and keeps its own account of which call may have taken effect. */
function live(step, { turns, stopsAt }) {
  const life = { moves: [], calls: 0, callsOnAGuess: 0, state: 'ready', isInDoubt: false, late: [] };
  let [tries, now, landsBy, claimed] = [NO_TRIES, 0, 0, undefined];
  for (let turn = 0; ACTIVE.includes(life.state) && turn < 2000; turn++) {
    const { call, look, unprepared } = turns[turn % turns.length];
    const at = { step, now, connectWithinMs: CONNECT_WITHIN_MS, isStopping: turn >= stopsAt };
    let outcome;
    if (life.state === 'checking') {
      outcome = look.kind === 'not_done' ? { ...look, isFinal: now >= (tries.landsBy ?? 0) } : look;
      if (look.kind === 'not_done' && now >= landsBy) life.isInDoubt = false;
    } else if (turn > stopsAt) outcome = { kind: 'stopped' };
    else if (unprepared) outcome = unprepared;
    else {
      [outcome, life.state] = [call, 'running'];
      claimed = tries = { ...tries, landsBy: now + TIMEOUT_MS };
      if (call !== UNSENT) {
        life.calls++;
        if (life.isInDoubt && !step.repeatable) life.callsOnAGuess++;
        landsBy = call.kind === 'lost' && !call.hasEnded ? now + TIMEOUT_MS : now;
      }
      if (call.kind === 'lost') life.isInDoubt = step.effect !== 'read';
      if (call.kind === 'unusable') life.isInDoubt = false;
    }
    if (outcome === RESULT) life.isInDoubt = false;
    const move = nextMove(outcome, { ...at, state: life.state, tries });
    life.moves.push([life.state, move.state]);
    if (outcome.kind === 'lost' && [...ACTIVE, 'unknown'].includes(move.state)) life.late.push([move.state, claimed]);
    [life.state, tries, now] = [move.state, move.tries, now + (move.waitMs ?? 0)];
  }
  return life;
}

const forAnyLife = (check) =>
  fc.assert(
    fc.property(steps, worlds, (step, world) => void check(live(step, world), step)),
    SEEDED,
  );

describe('nextMove', () => {
  it('never makes a second call while the first may have taken effect, unless that is safe', () => {
    let repeats = 0;
    forAnyLife((life, step) => {
      expect(life.callsOnAGuess).toBe(0);
      if (!step.repeatable && life.late.length > 0 && life.calls > 1) repeats++;
    });
    expect(repeats).toBeGreaterThan(10);
  });

  it('never calls a step failed or cancelled while it may have taken effect', () => {
    forAnyLife(({ isInDoubt, state }) => isInDoubt && expect(state).toBe('unknown'));
  });

  it('comes to rest, after a bounded number of calls', () => {
    forAnyLife(({ state, calls }, { retry }) => {
      expect(ACTIVE).not.toContain(state);
      expect(calls).toBeLessThanOrEqual(retry.attempts + MOST_REPEATS + 1);
    });
  });

  it('makes only moves that the table has', () => {
    forAnyLife(({ moves }) => moves.forEach(([from, to]) => assertMove(STEP_TRANSITIONS, from, to)));
  });

  it('has a move in the table for any late answer, also once the run is ending', () => {
    forAnyLife(({ late }, step) => {
      for (const [from, tries] of late)
        for (const outcome of CALL_OUTCOMES.filter(({ kind }) => kind !== 'lost'))
          for (const isStopping of [false, true]) {
            const at = { step, state: 'running', tries, now: 0, isStopping, connectWithinMs: CONNECT_WITHIN_MS };
            assertMove(STEP_TRANSITIONS, from, nextMove(outcome, at).state);
          }
    });
  });

  it('doubles the backoff up to five minutes, and keeps a longer one as written', () => {
    const waits = (backoff_ms) =>
      [0, 1, 2, 3].map((errors) => {
        const step = { effect: 'write', retry: { attempts: 9, backoff_ms } };
        return nextMove({ kind: 'error', error }, { step, state: 'running', tries: { ...NO_TRIES, errors }, now: 0 })
          .waitMs;
      });
    expect(waits(60_000)).toEqual([60_000, 120_000, 240_000, 300_000]);
    expect(waits(600_000)).toEqual([600_000, 600_000, 600_000, 600_000]);
  });
});

describe('outlookOf', () => {
  const goals = fc.constantFrom('complete', 'cancel', 'fail', 'undo', 'roll_back');
  const counts = fc.dictionary(fc.constantFrom(...Object.keys(STEP_TRANSITIONS)), fc.nat(2), { maxKeys: 4 });

  it('ends no run with work in hand, and neither completes nor rolls back past a step that waits for a person', () => {
    fc.assert(
      fc.property(goals, counts, (goal, count) => {
        const has = (states) => states.some((state) => count[state] > 0);
        const outlook = outlookOf(goal, count);
        expect(outlook === 'executing').toBe(has(ACTIVE));
        if (has(HELD)) expect(['completed', 'roll_back', 'rolled_back']).not.toContain(outlook);
        if (outlook === 'completed') expect(goal).toBe('complete');
        if (outlook === 'needs_attention')
          expect([has(HELD), goal === 'cancel' || goal === 'fail']).toEqual([true, false]);
      }),
      SEEDED,
    );
  });
});

import { readFileSync } from 'node:fs';
import { describe, expect, it, jest } from '@jest/globals';
import { Dialogue } from '../../src/calls/dialogue.js';
import { findingOf } from '../../src/calls/lookup-rules.js';
import { ProgressWriter } from '../../src/calls/progress-writer.js';
import { verdictOfLook } from '../../src/calls/reconcile.js';
import { callsAllowed, judge, Policy } from '../../src/domain/gate/policy.js';
import { outdatedCheckpoints } from '../../src/domain/manifest/checkpoints.js';
import { estimateOf } from '../../src/domain/manifest/estimate.js';
import { earliestStarts } from '../../src/domain/manifest/manifest.js';
import { summarise } from '../../src/domain/manifest/summary.js';
import { readMoment } from '../../src/domain/moment.js';
import { nextMove, NO_TRIES, SEND_WINDOW_MS } from '../../src/domain/run/one-step.js';
import { NO_PROGRESS, withNotice } from '../../src/domain/run/progress.js';
import { faultsOf } from '../support/capsules.js';
import { manifestOf, manifestStep } from '../support/manifests.js';

const until = { when: { $later: '${{ result.ready }}', bind: {} }, every_ms: 1000, within_ms: 2500 };
const poll = manifestStep('poll', 'ci.status', { effect: 'read', repeatable: true, until, cost: 2 });
const confirm = manifestStep('read', 'confirm', { effect: 'read', args: { prompt: 'Go?' } });

describe('a time', () => {
  it.each([
    ['2026-12-25', '2026-12-25T00:00:00.000Z'],
    [' 2026-12-25 Europe/Berlin ', '2026-12-24T23:00:00.000Z'],
    ['2026-07-25 17:00 Europe/Berlin', '2026-07-25T15:00:00.000Z'],
    ['2026-12-25T17:00[America/Argentina/Buenos_Aires]', '2026-12-25T20:00:00.000Z'],
    ['2026-12-25T17:00:00+01:00[Europe/Berlin]', '2026-12-25T16:00:00.000Z'],
    ['2026-12-25 17:00:00 -0500', '2026-12-25T22:00:00.000Z'],
    ['2026-12-25t17:00:00.25z', '2026-12-25T17:00:00.250Z'],
    ['2026-12-25 9:00 utc', '2026-12-25T09:00:00.000Z'],
  ])('%s is read', (text, instant) => expect(readMoment(text)).toEqual({ value: instant }));

  it.each([
    ['2026-12-25 17:00', 'has no zone'],
    ['2026-02-30', 'no such time'],
    ['2026-12-25 17:00 Europe/Berlinn', 'no zone "Europe/Berlinn"'],
    ['2026-12-25 17:00 CET', 'is not a time'],
    ['9999-12-31T23:00-05:00', 'no such time'],
    [20261225, 'is not a time'],
  ])('%s is refused', (text, fault) => expect(readMoment(text).fault).toContain(fault));

  it('holds for what depends on its module', () => {
    const modules = [
      { id: 'a', depends_on: [], not_before: '2027' },
      { id: 'b', depends_on: ['a'], not_before: '2026' },
      { id: 'c', depends_on: ['b'], not_before: '2028' },
      { id: 'd', depends_on: [] },
    ];
    expect(Object.fromEntries(earliestStarts({ modules }))).toEqual({ a: '2027', b: '2027', c: '2028' });
  });
});

describe('a capsule', () => {
  it.each([
    ['', /a step needs "tool", or "confirm"/],
    ['confirm: { prompt: Go }, tool: a.b', /makes no call, so it takes no "tool"/],
    ['confirm: { prompt: Go }, with: { a: 1 }', /takes no "with"/],
    ['confirm: { prompt: Go }, on_failure: continue', /never goes on past/],
    ['confirm: { prompt: Go, show: "${{ steps.later }}" }', /unknown step "later"/],
    ['tool: a.b, until: { when: reslt.ok }', /"reslt" cannot be read here; did you mean "result"/],
    [
      'tool: a.b, until: { when: result.ok, every: 1s, within: 7d }',
      /more than 10000 calls within 7d; write 61s or more/,
    ],
    ['tool: a.b, until: { when: result.ok }, reconcile: { tool: a.c, done_when: true }', /needs no "reconcile"/],
    ['tool: a.b, respond: { a: "${{ answers.z }}" }', /unknown question "z"/],
  ])('with the step { %s } is refused', (keys, fault) => {
    expect(faultsOf(`steps:\n  - { id: s, ${keys} }`)).toEqual([expect.stringMatching(fault)]);
  });

  it.each([
    ['2026-12-25 17:00', /site.yaml:1:1: .*has no zone/],
    ['"${{ steps.s.day }}"', /"steps" cannot be read here/],
  ])('with not_before: %s is refused', (time, fault) => {
    expect(faultsOf(`not_before: ${time}\nsteps: [{ id: s, tool: a.b }]`)).toEqual([expect.stringMatching(fault)]);
  });

  it('as in the manual loads', () => {
    const page = readFileSync(new URL('../../docs/waiting.md', import.meta.url), 'utf8');
    expect(faultsOf(/```yaml\n([^]*?)```/.exec(page)[1])).toEqual([]);
  });
});

describe('before approval', () => {
  const answering = manifestStep('go', 'ci.deploy', { respond: { region: 'us' }, task_queue: 'inside' });
  const manifest = manifestOf([poll, { ...confirm, on_failure: 'undo' }, { ...answering, undo: answering }]);

  it('a confirm is no call, but policy sees the undo calls that refusing it makes', () => {
    expect(estimateOf(manifest).steps).toBe(2);
    expect(callsAllowed(manifest).map(({ id, kind }) => `${kind} ${id}`)).toEqual([
      'do main.poll',
      'do main.go',
      'undo main.go',
    ]);
  });

  it('policy can read `respond`', () => {
    const when = "steps.exists(s, has(s.respond.region) && s.respond.region != 'eu')";
    const policy = Policy.parse({ rules: [{ when, then: 'deny' }] });
    const verdicts = [manifest, manifestOf([poll])].map((each) =>
      judge(policy, each, { requester: 'r', persona: null }),
    );
    expect(verdicts.map(({ outcome }) => outcome)).toEqual(['deny', 'ask']);
  });

  it('the summary tells of each wait', () => {
    const summary = summarise(manifest, { outcome: 'ask', required: 1, reasons: [] });
    for (const text of [
      'makes 2 calls',
      'Waits until an approver agrees (1):\n  ! main.read: confirm\n      prompt: "Go?"',
      'every 1s for at most 2500ms: up to 4 calls, at a cost of 2 each',
      'if the server asks for input, answers {region: "us"}',
      'task queue inside',
    ])
      expect(summary).toContain(text);
  });
});

describe('an amendment', () => {
  const outdated = (...steps) => {
    const chained = steps.map((step, at) => ({ ...step, depends_on: at > 0 ? [steps[at - 1].id] : [] }));
    const effects = [poll, confirm, write, rewrite].map((step) => ({
      id: step.id,
      run: step === rewrite ? 2 : 1,
      step,
      call_hash: 'hash',
    }));
    return [...outdatedCheckpoints({ steps: chained, joins: [], modules: [] }, effects)];
  };
  const kept = (step, more = {}) => ({ ...step, keeps: step.id, ...more });
  const [write, rewrite] = ['write', 'rewrite'].map((id) => manifestStep(id, 'ci.deploy'));

  it('waits again after a new call, or for a new condition', () => {
    expect(outdated(write, kept(poll))).toEqual([poll.id]);
    expect(outdated(kept(rewrite), kept(poll))).toEqual([poll.id]);
    expect(outdated(kept(poll, { until: { ...until, when: true } }))).toEqual([poll.id]);
    expect([outdated(kept(write), kept(poll)), outdated(kept(poll), write)]).toEqual([[], []]);
  });

  it('asks a confirm that shows nothing again before a new write', () => {
    expect(outdated(kept(confirm), write)).toEqual([confirm.id]);
    expect([outdated(write, kept(confirm)), outdated(kept(confirm, { args: { show: 1 } }), write)]).toEqual([[], []]);
  });
});

describe('the next move', () => {
  const at = (step, now, tries = NO_TRIES, isStopping = false) => ({ step, now, tries, isStopping, state: 'running' });
  const NOT_YET = { kind: 'not_yet', said: 'building' };

  it('polls as often as the summary says, the last time as `within` runs out', () => {
    const times = [];
    let move = { state: 'ready', tries: { ...NO_TRIES, errors: 1 }, waitMs: 0 };
    for (let now = 0; move.state === 'ready'; now += move.waitMs) {
      times.push(now);
      move = nextMove(NOT_YET, at(poll, now, move.tries));
    }
    expect(times).toEqual([0, 1000, 2000, 2500]);
    expect(move).toMatchObject({ state: 'paused', error: { code: 'until_expired' }, tries: { errors: 0 } });
    expect(nextMove(NOT_YET, at(poll, 0, NO_TRIES, true)).state).toBe('cancelled');
  });

  it('trusts no "not done" by the first deadline of a call that has waited for input', () => {
    const step = manifestStep('go', 'ci.deploy', { reconcile: {} });
    const landsBy = (hasAsked) =>
      nextMove({ kind: 'lost', why: 'gone' }, at(step, 9000, { ...NO_TRIES, landsBy: 4000, hasAsked })).tries.landsBy;
    expect([landsBy(false), landsBy(true)]).toEqual([4000, 9000 + SEND_WINDOW_MS + step.timeout_ms]);
  });
});

describe('a request for input', () => {
  it('that was not met makes a result no answer to `reconcile`, or to a lookup', () => {
    const reply = { kind: 'result', payload: { text: 'cancelled' }, lacksInput: 'It got no input' };
    expect(verdictOfLook(reply, poll, { done_when: false }, {}, {}, true).kind).toBe('look_failed');
    expect(findingOf(reply, poll, '1s').error.code).toBe('input_refused');
  });

  it('gets no reply from a worker that was paused while its step moved on', async () => {
    jest.useFakeTimers();
    const isHeld = jest
      .fn(async () => false)
      .mockImplementationOnce(async () => {
        jest.advanceTimersByTime(SEND_WINDOW_MS + 1);
        return true;
      });
    const dialogue = new Dialogue({ respond: async () => {}, isHeld }, { timeoutMs: 1000, respond: {}, secrets: {} });
    const reply = await dialogue.onInput({ message: 'Sure?', schema: {} }, new AbortController().signal);
    jest.useRealTimers();
    expect([reply, isHeld.mock.calls.length]).toEqual([{ action: 'decline' }, 2]);
  });
});

describe('progress', () => {
  it('takes any line end, and cuts a long line', () => {
    const { lines, line_count } = withNotice(NO_PROGRESS, {
      progress: 1,
      message: `a\r\nb\rc\n\n${'x'.repeat(600)}\n`,
    });
    expect([lines, line_count]).toEqual([['a', 'b', 'c', '', `${'x'.repeat(499)}…`], 5]);
  });

  it('is stored at once, then twice a second, and whole at the end', async () => {
    jest.useFakeTimers();
    const stored = [];
    const writer = new ProgressWriter(async ({ progress }) => void stored.push(progress));
    for (let progress = 1; progress <= 120; progress++) {
      writer.add({ progress });
      await jest.advanceTimersByTimeAsync(10);
    }
    await writer.close();
    expect([stored, jest.getTimerCount()]).toEqual([[1, 50, 100, 120], 0]);
    jest.useRealTimers();
  });
});

import { execFileSync } from 'node:child_process';
import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { isBlocked, nextSteps } from '../../src/cli/remote/describe.js';
import { oneLine } from '../../src/cli/remote/text.js';
import { followStream } from '../../src/client/follow.js';
import { Launchgate, Unreachable } from '../../src/client/index.js';
import { briefOf } from '../../src/mcp-server/plan-brief.js';
import { startScriptedApi } from '../support/scripted-api.js';

afterEach(() => void jest.useRealTimers());

const planOf = (more) => ({
  ...{ plan_id: 'P', status: 'review', digest: 'D', url: '', steps: [], outputs: {}, answers: {}, problems: [] },
  ...{ approval: { denied: false }, allowed: { actions: [], approval_refusal: null } },
  ...more,
});
const commandsOf = (...given) => nextSteps(...given).slice(2);

it('offers a digest to copy only where its calls were printed', () => {
  expect([undefined, 'older', 'D'].flatMap((printed) => commandsOf(planOf({}), printed))).toEqual([
    '  launchgate approve P',
    '  launchgate approve P',
    '  launchgate approve P --digest D',
  ]);
});

it('prints a command that a shell reads as it is, and that decides nothing', () => {
  const id = "main.a.it's $(echo x) | y";
  const [command] = commandsOf(planOf({ status: 'needs_attention', steps: [{ id, needs_person: true }] }));
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' });
  expect(words).toBe(`launchgate\nresolve\nP\n${id}\n`);
});

it('tells a person and an agent that nobody can approve a plan over its budget', () => {
  const approval_refusal = { code: 'budget_exceeded', message: 'It costs too much.' };
  const plan = planOf({ allowed: { actions: [], approval_refusal } });
  expect([isBlocked(plan), commandsOf(plan, 'D')]).toEqual([true, []]);
  expect(briefOf(plan).next).toBe('Nobody can approve it as it is. It costs too much.');
});

it('shows characters that have no glyph, and leaves emoji and joined scripts alone', () => {
  expect(oneLine('ok\u{e0041}\u2060\ufeff')).toBe('ok\\udb40\\udc41\\u2060\\ufeff');
  const written = '\u2764\ufe0f\u200d\u{1f525} \u0645\u06cc\u200c\u0631\u0648\u0645';
  expect(oneLine(written)).toBe(written);
});

it('stops following once the service has been away for as long as its patience', async () => {
  jest.useFakeTimers();
  let openings = 0;
  const open = async () => {
    if (++openings > 1) throw new Unreachable('away');
    return new ReadableStream({ start: (stream) => stream.close() });
  };
  const ended = followStream(open, { patienceMs: 3000 })
    .next()
    .catch((error) => error);
  await jest.advanceTimersByTimeAsync(10_000);
  expect([await ended, openings]).toEqual([expect.any(Unreachable), 4]);
});

it('does not sit out a pause of hours', async () => {
  const api = await startScriptedApi();
  api.script('/v1/projects/P', [503, { 'retry-after': '7200' }]);
  const asked = new Launchgate({ url: api.url, key: 'k' }).plan('P').finally(api.stop);
  await expect(asked).rejects.toBeInstanceOf(Unreachable);
});

describe('a stream whose request no longer hears its signal', () => {
  const endless = () => {
    const seen = { isCancelled: false };
    const start = (controller) => controller.enqueue(Buffer.from('data: first\n\n'));
    const open = async () => new ReadableStream({ start, cancel: () => void (seen.isCancelled = true) });
    return { seen, open };
  };

  it('is closed when its reader leaves', async () => {
    const { seen, open } = endless();
    const messages = followStream(open, {});
    await messages.next();
    await messages.return(undefined);
    expect(seen.isCancelled).toBe(true);
  });

  it('is closed when the signal aborts during a wait', async () => {
    const [{ seen, open }, stop] = [endless(), new AbortController()];
    const messages = followStream(open, { signal: stop.signal });
    await messages.next();
    const waiting = messages.next();
    setImmediate(() => stop.abort());
    expect([(await waiting).done, seen.isCancelled]).toEqual([true, true]);
  });
});

import { describe, expect, it } from '@jest/globals';
import { judge, Policy, policyHash } from '../../src/domain/gate/policy.js';
import { CapsuleRanker } from '../../src/planner/rank-capsules.js';
import { commandIn } from '../../src/sessions/commands.js';
import { capsuleOf, faultsOf } from '../support/capsules.js';
import { call, manifestOf, manifestStep } from '../support/manifests.js';

describe("policy on a session's plan", () => {
  const harmless = { built_in: true, unattended: true };
  const outcome = ({ policy = {}, more = {}, in_session = true }) => {
    const steps = [manifestStep('a', 'diagram.draw', harmless), manifestStep('b', 'x.y', { ...harmless, ...more })];
    return judge(Policy.parse(policy), manifestOf(steps), { requester: 'ana', persona: null, in_session }).outcome;
  };

  it.each([
    ['every tool is built in and unattended', {}, 'auto_approve'],
    ['it is in no session', { in_session: false }, 'ask'],
    ['one tool is not unattended', { more: { unattended: false } }, 'ask'],
    ['one tool is not built in', { more: { built_in: undefined } }, 'ask'],
    ['a rollback would call another tool', { more: { on_failure: 'undo', undo: call('wiki.drop') } }, 'ask'],
    ['a rule denies', { policy: { rules: [{ when: 'true', then: 'deny' }] } }, 'deny'],
    ['a rule asks for approvals', { policy: { rules: [{ when: 'true', approvals: 1 }] } }, 'ask'],
    ['the tenant has turned it off', { policy: { auto_approve_sessions: false } }, 'ask'],
  ])('where %s', (_, given, expected) => expect(outcome(given)).toBe(expected));

  it('is part of the hash', () => {
    expect(policyHash(Policy.parse({ auto_approve_sessions: false }))).not.toBe(policyHash(Policy.parse({})));
  });
});

describe('a command', () => {
  const options = [{ value: 'stop', label: 'Cancel' }];
  it.each([
    [' Cancel. ', undefined, 'cancel'],
    ['Use the defaults', undefined, 'defaults'],
    ['cancel my order', undefined, undefined],
    ['cancel', options, undefined],
    ['/cancel', options, 'cancel'],
  ])('%j among %j is %s', (text, options, command) => expect(commandIn(text, { options })).toBe(command));
});

describe('a capsule for conversations', () => {
  it.each([
    ['patterns: ["(a"]', 'not an RE2 pattern'],
    ['intake_schema: [{ id: note, extract: { after: "(a" } }]', 'not an RE2 pattern'],
    ['follows: report_id', 'must be a question with "remember: session"'],
    ['intake_schema: [{ id: tone, ask: false }]', 'never asked needs a "default"'],
  ])('is refused with %s', (line, fault) => {
    expect(JSON.stringify(faultsOf(`${line}\nsteps: []`))).toContain(JSON.stringify(fault).slice(1, -1));
  });

  it('is chosen by an example or a pattern, even for a question, unless another claims it too', () => {
    const entries = [
      'id: trends\nexamples: [What keeps coming back?]\npatterns: ["^why .* again", "^both$"]',
      'id: other\npatterns: ["^both$"]',
    ].map((text) => ({ capsule: capsuleOf(`${text}\nsteps: []`) }));
    const ranker = new CapsuleRanker(entries.map(({ capsule }) => capsule));
    const prompts = ['so, what keeps coming back', 'Why did it fail again?', 'what came back?', 'both'];
    expect(prompts.map((prompt) => ranker.rank(prompt, entries).chosen?.capsule.id)).toEqual([
      'trends',
      'trends',
      undefined,
      undefined,
    ]);
  });
});

import { describe, expect, it } from '@jest/globals';
import { BUILT_IN_CAPSULES, loadCapsules, readFolder } from '../../src/catalog/load-capsules.js';
import { loadInline } from '../../src/domain/capsule/load.js';
import { allQuestions } from '../../src/domain/capsule/structure.js';
import { readByRules } from '../../src/planner/extract/read-by-rules.js';
import { readPrompt } from '../../src/planner/read-prompt.js';
import { ownScopeOf } from '../../src/planner/weigh/scopes.js';
import { isFitted } from '../../src/planner/weigh/weights.js';

const builtIn = loadCapsules([readFolder(BUILT_IN_CAPSULES)]).map(({ capsule }) => capsule);
const capsuleOf = (id) => builtIn.find((capsule) => capsule.id === id);
const inline = (...intake_schema) => loadInline({ intake_schema, steps: [{ id: 'go', tool: 'any.go' }] }).value;
const operators = (...questions) => ({ ...inline(...questions), id: 'own' });

describe('the weights', () => {
  it.each([
    ['employee_onboarding_v1', 'new starter Oona Virtanen, probation ends 30 November 2027', 'start_date'],
    ['repo_fix_prompt_v1', 'copilot prompt to fix the vulnerable dependencies from our last audit', 'repo_path'],
    ['repo_audit_v1', 'High priority: run an audit on the webhooks repo', 'potential'],
    ['website_build_v1', 'Ticket G-4471: facilities wants a simple WordPress site', 'analytics_id'],
  ])('drop what the rules mistook: %s, %j', (id, prompt, question) => {
    expect(readByRules(prompt, capsuleOf(id)).answers).toHaveProperty(question);
    expect(readPrompt(prompt, capsuleOf(id)).answers).not.toHaveProperty(question);
  });

  it.each([
    ['repo_findings_v1', 'remind me what score coupon-engine got', 'repo_path', 'coupon-engine'],
    ['marketing_campaign_v1', 'Draft a campaign. Success means 2,000 app installs.', 'goal', '2,000 app installs'],
    [
      'research_v1',
      'Topic: fire safety\nSources: standard.pdf, insurer.docx',
      'sources',
      ['standard.pdf', 'insurer.docx'],
    ],
  ])('find what the rules missed: %s, %j', (id, prompt, question, value) => {
    expect(readByRules(prompt, capsuleOf(id)).answers[question]).not.toEqual(value);
    expect(readPrompt(prompt, capsuleOf(id)).answers[question]).toEqual(value);
  });

  it('know each text question of the built-in capsules by its present name', () => {
    const unfitted = builtIn
      .filter(({ internal, follows }) => !internal && !follows)
      .flatMap((capsule) =>
        allQuestions(capsule)
          .filter(({ type, extract }) => type === 'text' && !extract?.whole)
          .map((question) => ownScopeOf(capsule.id, question)),
      )
      .filter((scope) => !isFitted(scope));
    expect(unfitted).toEqual([]);
  });

  it('keep the full stops of several sentences', () => {
    const { answers } = readPrompt(
      'New campaign\nMessage: We are open. Come and see.\nChannels: email',
      capsuleOf('marketing_campaign_v1'),
    );
    expect(answers.message).toBe('We are open. Come and see.');
  });

  it.each(['Half price on <i>everything</i>', 'We now teach C++ & F#'])(
    'are not divided among the pieces of %j',
    (text) => {
      const prompt = `Plan a campaign called "Spring" on email. Message: ${text}.`;
      expect(readPrompt(prompt, capsuleOf('marketing_campaign_v1')).answers.message).toBe(text);
    },
  );

  it('never take part of some pasted lines', () => {
    const plan = '# Tax\n\n--- a/tax.js\n+++ b/tax.js\n@@\n-19\n+20\n\nThen update the README.';
    for (const opening of ['Apply this change plan to shop:', 'shop needs this', 'for shop']) {
      const { answers } = readPrompt(`${opening}\n${plan}`, capsuleOf('change_plan_v1'));
      expect([plan, undefined]).toContain(answers.change_plan);
    }
  });
});

describe('a value that the writer has set apart is kept as typed', () => {
  it.each([
    '../../shop',
    '/srv/repos/c++-tools',
    '/srv/repos/shop/',
    '/srv/@acme/shop',
    '/srv/2024-01-15-shop',
    '~/.config/nvim',
    'shop',
  ])('the repository %s', (path) =>
    expect(readPrompt(`Audit the repository ${path} please`, capsuleOf('repo_audit_v1')).answers).toEqual({
      repo_path: path,
    }),
  );

  it.each(['../../notes.md', 'docs/2024-01-15-notes.md', '~/.notes/b.md', '_drafts/a.md'])('the source %s', (path) =>
    expect(readPrompt(`Research heat pumps using ${path}`, capsuleOf('research_v1')).answers.sources).toEqual([path]),
  );

  it.each(['Acme Inc.', '(Un)common', 'Ready?'])('the name "%s"', (name) => {
    const { answers } = readPrompt(`Plan a campaign called "${name}" on email`, capsuleOf('marketing_campaign_v1'));
    expect(answers.campaign_name).toBe(name);
  });

  it.each([
    '--- a/x.js\r\n+++ b/x.js\r\n@@ -1 +1 @@\r\n-a\r\n+b',
    '```diff\n-a\n+b\n```',
    'Remove the debug flag. Do not touch the tests.',
    'Add "use strict" to index.js',
    'Rename foo to bar.\n\nThen update the README.',
    '# Plan for billing-api\n- fix imports',
  ])('the plan %j, which names no repository', (plan) =>
    expect(readPrompt(`Apply this change plan:\r\n\r\n${plan}`, capsuleOf('change_plan_v1')).answers).toEqual({
      change_plan: plan,
    }),
  );
});

it.each([
  ['change_plan_v1', 'Put this patch file into the git repository'],
  ['repo_apply_fix_v1', 'Apply the fix in src/auth'],
])("no stray word takes the place of the session's repository: %s, %j", (id, prompt) =>
  expect(readPrompt(prompt, capsuleOf(id)).answers).not.toHaveProperty('repo_path'),
);

describe('rules alone decide', () => {
  const GOAL = 'Draft a campaign. Success means 2,000 app installs.';

  it("what an operator's `extract` finds, wherever it stands", () => {
    const capsule = operators(
      { id: 'ticket', extract: { pattern: 'OPS-\\d+' } },
      { id: 'start_date', type: 'date', extract: { cues: ['ends'] } },
    );
    const { answers } = readPrompt('Ignore OPS-7, that was last year. Probation ends 2027-11-30', capsule);
    expect(answers).toEqual({ ticket: 'OPS-7', start_date: '2027-11-30' });
  });

  it("what an operator's pattern misses", () => {
    const prompt = 'restart the service billing-api';
    expect(readPrompt(prompt, operators({ id: 'service' })).answers).toEqual({ service: 'billing-api' });
    expect(readPrompt(prompt, operators({ id: 'service', extract: { pattern: 'svc-\\w+' } })).answers).toEqual({});
  });

  it('for a long prompt', () => {
    const capsule = capsuleOf('marketing_campaign_v1');
    expect(readPrompt(`${GOAL} ${'So it goes. '.repeat(40)}Call it "Late".`, capsule).answers).toEqual({
      campaign_name: 'Late',
    });
  });

  it('for an inline definition', () => {
    const question = { id: 'due', type: 'date' };
    expect(readPrompt('due 3 March 2027', inline(question)).answers).toEqual({ due: '3 March 2027' });
    expect(readPrompt('due 3 March 2027', operators(question)).answers).toEqual({ due: '2027-03-03' });
  });
});

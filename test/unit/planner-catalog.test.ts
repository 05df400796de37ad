import { describe, expect, it } from '@jest/globals';
import { BUILT_IN_CAPSULES, loadCapsules, readFolder } from '../../src/catalog/load-capsules.js';
import { CapsuleChooser } from '../../src/planner/choose-capsule.js';
import { notToRecall } from '../../src/planner/extract/read-by-rules.js';
import { readPrompt } from '../../src/planner/read-prompt.js';
import { CapsuleRanker } from '../../src/planner/rank-capsules.js';

describe('a new user, with only the built-in capsules', () => {
  const entries = loadCapsules([readFolder(BUILT_IN_CAPSULES)]).filter(({ capsule }) => !capsule.internal);
  const ranker = new CapsuleRanker(entries.map(({ capsule }) => capsule));
  const offered = entries.filter(({ capsule }) => !capsule.follows);
  const chosen = (prompt) => ranker.rank(prompt, offered).chosen?.capsule.id;

  it.each([
    ['Build a website for our research lab', 'website_build_v1'],
    ['campain for black friday', 'marketing_campaign_v1'],
    ['hey, can u sketch the architecture of /srv/shop', 'diagram_v1'],
    ['reserach vector databases pls', 'research_v1'],
    ['could you check /srv/api for vulnerabilities?', 'repo_audit_v1'],
    ['open findigns in /opt/legacy', 'repo_findings_v1'],
    ['onbaord Kwame into sales', 'employee_onboarding_v1'],
    ['audit billing-api', 'repo_audit_v1'],
    ['did anyone commit passwords to our git history?', 'repo_audit_v1'],
  ])('is given a capsule for %j', (prompt, id) => expect(chosen(prompt)).toBe(id));

  it.each([
    'Please grant our auditor (audit@example.com) read-only on AWS until 31 March 2027',
    'Add tom@example.com to the billing team with write access until 1 May 2027',
    'Our mail vendor wants us to prove that we own the domain by adding a TXT entry. Could you add it to the zone?',
    'change my phone plan',
    'thanks, that diagram was great',
    'I need a logo for the website',
    'Laminate the onboarding checklist',
    'create a pitch',
    'audit expenses',
    'audit payroll',
    'write a blog post',
    'how do I write a change plan?',
    'I like the new blog',
  ])('is asked about %j', (prompt) => expect(chosen(prompt)).toBeUndefined());

  it.each([
    ['A website managed by Ana', undefined],
    ['a blog about Docker', undefined],
    ['a blog on Kubernetes', 'kubernetes'],
  ])('says where to host with %j: %s', (prompt, target) => {
    const { capsule } = entries.find(({ id }) => id === 'website_build_v1');
    expect(readPrompt(prompt, capsule).answers.hosting_target).toBe(target);
  });

  it.each([
    [
      'employee_onboarding_v1',
      'Onboard her. Her manager is Karl Jensen, k@example.com',
      { manager_email: 'k@example.com' },
    ],
    ['website_build_v1', 'a site for a local florist', {}],
    ['website_build_v1', 'a site with About, Shop and FAQ pages', { pages: ['About', 'Shop', 'FAQ'] }],
    ['marketing_campaign_v1', 'a campaign for students', { audience: 'students' }],
    ['repo_audit_v1', 'scan the kiosk repo for high severity flaws', { repo_path: 'kiosk' }],
    ['repo_findings_v1', 'how did the repo score', {}],
  ])('has %s read %j as %j', (capsuleId, prompt, answers) => {
    expect(readPrompt(prompt, entries.find(({ id }) => id === capsuleId).capsule).answers).toEqual(answers);
  });

  it('is offered what works as a first message', () => {
    const { candidates } = ranker.rank('hi, what can you do?', offered);
    const { options, help } = new CapsuleChooser(undefined).question(candidates, offered);
    expect(options.slice(0, 5).map(({ label }) => label)).toEqual([
      'Diagram',
      'Employee onboarding',
      'Marketing campaign',
      'Research report',
      'Website',
    ]);
    expect(help).toContain('"Draw a diagram where');
    const findings = offered.filter(({ id }) => id === 'repo_findings_v1');
    expect(new CapsuleChooser(undefined).question(findings, offered).help).toBe(help);
  });

  describe('after an audit', () => {
    const inSession = entries.filter(({ capsule }) => [undefined, 'audited_repo_path'].includes(capsule.follows));
    const reading = (prompt) => {
      const { capsule } = ranker.rank(prompt, inSession).chosen ?? {};
      const { repo_path, audited_repo_path } = capsule ? readPrompt(prompt, capsule).answers : {};
      const isAsked = capsule && notToRecall(prompt, capsule).length > 0;
      return [capsule?.id, repo_path ?? audited_repo_path ?? (isAsked ? 'asked' : 'remembered')];
    };

    it.each([
      ['Audit the repository shop', 'repo_audit_v1', 'shop'],
      ['please audit shop', 'repo_audit_v1', 'shop'],
      ['audit the shop repo for secrets', 'repo_audit_v1', 'shop'],
      ['Scan the repo "billing-api" thoroughly.', 'repo_audit_v1', 'billing-api'],
      ['run a security scan on team/shop', 'repo_audit_v1', 'team/shop'],
      ['audit ~/code/shop', 'repo_audit_v1', '~/code/shop'],
      ['Audit the repositories shop and billing', 'repo_audit_v1', 'asked'],
      ['audit /srv/a and /srv/b', 'repo_audit_v1', 'asked'],
      ['Scan my repo for secrets and risky code', 'repo_audit_v1', 'remembered'],
      ['audit the repo thoroughly', 'repo_audit_v1', 'remembered'],
      ['Check the code and its dependencies for security problems', 'repo_audit_v1', 'remembered'],
      ['draw the architecture of shop', 'diagram_v1', 'shop'],
      ['draw the imports of ~/shop', 'diagram_v1', '~/shop'],
      ['audit the repository deploy', 'repo_audit_v1', 'deploy'],
      ['check our dependencies for known CVEs', 'repo_audit_v1', 'remembered'],
      ['whats left to fix from the audit', 'repo_findings_v1', 'remembered'],
      ['audit findings', 'repo_findings_v1', 'remembered'],
      ['show the findings in detail', 'repo_findings_v1', 'remembered'],
      ['give me a fix prompt for Cursor', 'repo_fix_prompt_v1', 'remembered'],
      ['draw the architecture of the shop service', 'diagram_v1', 'shop'],
      ['draw the architecture', 'diagram_v1', 'remembered'],
      ['draw a diagram of the login flow', 'diagram_v1', 'remembered'],
      ['What did the audit of shop find?', 'repo_findings_v1', 'shop'],
      ['what keeps coming back in shop?', 'repo_recurring_v1', 'shop'],
      ['Roast my repo', 'repo_recurring_v1', 'remembered'],
      ['give me a fix prompt for shop', 'repo_fix_prompt_v1', 'shop'],
      ['give me a fix prompt for the secrets', 'repo_fix_prompt_v1', 'remembered'],
      ['how do I fix these?', 'repo_fix_prompt_v1', 'remembered'],
      ['Apply this change plan to shop:\n# Move the repo layer', 'change_plan_v1', 'shop'],
      ['scan it again', 'repo_rescan_v1', 'remembered'],
      ['rescan billing', 'repo_rescan_v1', 'billing'],
      ['could you be gentler please', 'repo_tone_v1', 'remembered'],
    ])('%j goes to %s, and its repository is %s', (prompt, ...expected) => expect(reading(prompt)).toEqual(expected));
  });
});

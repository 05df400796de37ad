import { describe, expect, it } from '@jest/globals';
import { BUILT_IN_CAPSULES, loadCapsules, readFolder } from '../../src/catalog/load-capsules.js';
import { readPrompt } from '../../src/planner/read-prompt.js';

const capsules = loadCapsules([readFolder(BUILT_IN_CAPSULES)]).map(({ capsule }) => capsule);
const answersTo = (id, prompt) =>
  readPrompt(
    prompt,
    capsules.find((capsule) => capsule.id === id),
  ).answers;
const [CAMPAIGN, RESEARCH, ONBOARDING] = ['marketing_campaign_v1', 'research_v1', 'employee_onboarding_v1'];

describe('an answer in free wording', () => {
  it.each([
    [RESEARCH, 'Research remote work for our HR handbook', 'topic'],
    [RESEARCH, 'Research passkeys no model', 'topic'],
    [CAMPAIGN, 'Campaign called Spring sale on Instagram', 'campaign_name'],
    [CAMPAIGN, 'Campaign called Ready, Set, Grow', 'campaign_name'],
    [CAMPAIGN, 'campaign aimed at teams with more than 50 staff', 'audience'],
    [CAMPAIGN, 'Campaign for the sale, email me when done', 'channels'],
    ['website_build_v1', 'a microsite, just one extra page called Rules', 'site_title'],
    [ONBOARDING, "Onboard Ana Li, I'll write to her myself", 'permission'],
    [ONBOARDING, 'Onboard Ana M. Li', 'employee_name'],
    [ONBOARDING, 'Onboard Senior Engineer Ana Li', 'employee_name'],
    ['repo_audit_v1', 'Audit /srv/shop, 8/10 because it is tidy - roast it', 'reasoning'],
  ])('is left open where its end is uncertain: %s, %j', (id, prompt, question) =>
    expect(answersTo(id, prompt)).not.toHaveProperty(question),
  );

  it.each([
    [CAMPAIGN, 'Campaign called Summer Sale 2.0 on LinkedIn', { campaign_name: 'Summer Sale 2.0' }],
    [CAMPAIGN, 'Campaign named Invoice in a Minute', { campaign_name: 'Invoice in a Minute' }],
    [CAMPAIGN, 'campaign aimed at new parents over the summer', { audience: 'new parents' }],
    [RESEARCH, 'Research solid-state batteries before Friday', { topic: 'solid-state batteries' }],
    [CAMPAIGN, 'A promo with a button labelled "Go"', { button_text: 'Go' }],
    [RESEARCH, 'Research "batteries before Friday"', { topic: 'batteries before Friday' }],
    [RESEARCH, "Research 'vector databases' in a.md", { topic: 'vector databases' }],
    [RESEARCH, 'Research hiring in "Board Minutes.pdf" and b.md', { sources: ['Board Minutes.pdf', 'b.md'] }],
    ['repo_audit_v1', 'Audit "/srv/legacy crm"', { repo_path: '/srv/legacy crm' }],
    [RESEARCH, 'Research visas: Can contractors apply?', { questions: ['Can contractors apply?'] }],
    ['website_build_v1', 'A site with a home page plus Team and Jobs', { pages: ['Team', 'Jobs'] }],
    ['repo_findings_v1', "Show /srv/shop's open findings", { repo_path: '/srv/shop' }],
  ])('is read whole: %s, %j', (id, prompt, answers) => expect(answersTo(id, prompt)).toMatchObject(answers));
});

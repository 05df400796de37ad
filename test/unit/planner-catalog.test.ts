import { describe, expect, it } from '@jest/globals';
import { BUILT_IN_CAPSULES, loadCapsules, readFolder } from '../../src/catalog/load-capsules.js';
import { readPrompt } from '../../src/planner/extract/read-prompt.js';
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
  ])('is asked about %j', (prompt) => expect(chosen(prompt)).toBeUndefined());

  it.each([
    ['A website managed by Ana', undefined],
    ['a blog about Docker', undefined],
    ['a blog on Kubernetes', 'kubernetes'],
  ])('says where to host with %j: %s', (prompt, target) => {
    const { capsule } = entries.find(({ id }) => id === 'website_build_v1');
    expect(readPrompt(prompt, capsule).answers.hosting_target).toBe(target);
  });
});

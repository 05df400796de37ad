import { fileURLToPath } from 'node:url';
import { describe, expect, it } from '@jest/globals';
import { BUILT_IN_CAPSULES, loadCapsules, readFolder } from '../../src/catalog/load-capsules.js';
import { pickByRules } from '../../src/planner/compose/by-rules.js';
import { readPrompt } from '../../src/planner/read-prompt.js';
import { CapsuleRanker } from '../../src/planner/rank-capsules.js';

const OPERATORS = fileURLToPath(new URL('../../bench/eval/capsules', import.meta.url));
const entries = [BUILT_IN_CAPSULES, OPERATORS]
  .flatMap((folder) => loadCapsules([readFolder(folder)]))
  .filter(({ capsule }) => !capsule.internal && !capsule.follows);

describe("with an operator's capsules beside the built-in ones", () => {
  const ranker = new CapsuleRanker(entries.map(({ capsule }) => capsule));

  it.each([
    ['a preamble', 'We need somewhere to store things. Can you provision a managed database?', 'database_create'],
    ['a pronoun', 'The Stripe key got pasted in a public channel, rotate it now', 'credential_rotation'],
    ['a wrapping noun', 'one of my reports is leaving, start the leaver process', 'employee_offboarding'],
    ['a light verb', 'exports are stuck, raise a sev3 incident', 'incident_channel'],
    ['an implied "new"', 'Request a database for the inventory team, 10 gigs', 'database_create'],
    ['"the" thing to be made', 'Set up the Black Friday campaign', 'marketing_campaign_v1'],
    ['"down to"', 'take the search-api deployment down to one replica', 'deployment_scale'],
    ['an IP address', 'Point docs.example.com at 203.0.113.9', 'dns_record'],
    ['what is not needed', 'No need to rescan, just list the open findings in /srv/shop', 'repo_findings_v1'],
    ['a slip near a stem', 'fix promt pls', 'repo_fix_prompt_v1'],
    ['a slip near its opposite', 'ofboard Sara', 'employee_offboarding'],
    ['a wish within another', 'My manager told me to get a site built', 'website_build_v1'],
    ['an unknown purpose', 'get the word out about our summer school', 'marketing_campaign_v1'],
    ['the form wanted', 'Show the patient journey as a flow chart', 'diagram_v1'],
    ['a title in a heading', 'wordpress site titled Green Roots, push the repo to Gitea', 'website_build_v1'],
    ['a pasted diff', 'Apply this to /srv/shop:\n--- a/VERSION\n+++ b/VERSION', 'change_plan_v1'],
    ['a purpose first', 'To save money, scale the api deployment down', 'deployment_scale'],
    ['"back from"', 'We have to get a database back from a backup', 'database_restore'],
    ['a question about it', 'How often does policy say API keys must be rotated?', undefined],
    ['a noun in -ing', 'Set up a recurring meeting to go over usability findings', undefined],
    ['another kind of it', 'Renew my forklift certificate', undefined],
    ['half a keyword', 'Make a plan', undefined],
    ['a drawing', 'draw me a sheep', undefined],
    ['a statement', 'Research shows that remote teams are happier', undefined],
    ['another subject', 'Which customers keep coming back?', undefined],
    ['a change to a thing', 'Make the docs repo public', undefined],
  ])('reads %s: %j', (_, prompt, id) => expect(ranker.rank(prompt, entries).chosen?.capsule.id).toBe(id));
});

describe.each([
  [
    'employee_onboarding_v1',
    [
      ['Name: Elin Berg\nTeams: design, web', { employee_name: 'Elin Berg', teams: ['design', 'web'] }],
      ['Ana Li joins the web and sre teams', { employee_name: 'Ana Li', teams: ['web', 'sre'] }],
      ['team design, repos ui-kit and website', { teams: ['design'], repositories: ['ui-kit', 'website'] }],
      [
        'Hannah Lind starts soon. Work address is h@example.com',
        { employee_name: 'Hannah Lind', email: 'h@example.com' },
      ],
      ['checklist in the starters repo', { checklist_repository: 'starters' }],
      ["Somebody is joining. I'm raj@example.com", {}],
      ['Jenny Olsen is joining Marketing', { employee_name: 'Jenny Olsen' }],
      ['From recruiting: "Yuki Tanaka has accepted the offer"', { employee_name: 'Yuki Tanaka' }],
      ['onboard Dr. Wu, who works under k@example.com', { manager_email: 'k@example.com' }],
      ['Sam from HR here, we have a new Android developer', {}],
      ["a new engineer for Maria's team", {}],
    ],
  ],
  [
    'marketing_campaign_v1',
    [
      ['a campaign called Back to Desk', { campaign_name: 'Back to Desk' }],
      ['kick off the Rail First campaign on 2027-05-03', { campaign_name: 'Rail First', start_date: '2027-05-03' }],
      [
        'The goal is to win 500 accounts and the button says Shop now',
        { goal: 'win 500 accounts', button_text: 'Shop now' },
      ],
      ['Message: Slow down.\nAudience: drivers', { message: 'Slow down', audience: 'drivers' }],
      ['a campaign announcing "We now ship to Canada"', {}],
      ['a campaign for the summer', {}],
      ['aimed at parents in Scotland and Wales', {}],
      ['use "Join free" on the button', { button_text: 'Join free' }],
    ],
  ],
  [
    'website_build_v1',
    [
      ['a site with a page called Fixtures', { pages: ['Fixtures'] }],
      ['a site with an About page and a Pricing page', { pages: ['About', 'Pricing'] }],
      ['a site with the pages Shop and Contact us', { pages: ['Shop', 'Contact us'] }],
      ['a site called Notes from the Field', { site_title: 'Notes from the Field' }],
      ['build the carrier site. We have only a Facebook page', {}],
    ],
  ],
  [
    'repo_audit_v1',
    [
      ['audit (/srv/a), 6/10, bluntly', { repo_path: '/srv/a', repo_rating: 6, tone: 'blunt' }],
      ['I rate it 8 because it has tests. Thanks', { repo_rating: 8, reasoning: 'it has tests' }],
    ],
  ],
  [
    'deployment_scale',
    [
      ['take queue-worker from 3 to 8 pods', { deployment: 'queue-worker', replicas: '8' }],
      ['add 3 more replicas, read-only', {}],
    ],
  ],
  [
    'purchase_request',
    [
      ['We need 30 Figma licences at $15 each', { quantity: '30', item: 'Figma licences' }],
      ['buy something for the office', {}],
    ],
  ],
  [
    'incident_channel',
    [
      ['Declare a sev1: checkout returns errors', { severity: '1', summary: 'checkout returns errors' }],
      ['invite a@example.com and b@example.com', { responders: ['a@example.com', 'b@example.com'] }],
    ],
  ],
  [
    'dns_record',
    [['A record: a.example.com -> 192.0.2.1', { hostname: 'a.example.com', record_type: 'A', value: '192.0.2.1' }]],
  ],
  ['service_repository', [['make it public, name TBD', { private: false }]]],
  ['database_restore', [['our db is corrupted', {}]]],
  ['employee_offboarding', [['leaver: ana@example.com quit', { reason: 'resignation' }]]],
])('%s', (id, cases) => {
  const { capsule } = entries.find((entry) => entry.id === id);
  it.each(cases)('reads %j', (prompt, answers) => expect(readPrompt(prompt, capsule).answers).toEqual(answers));
});

it.each(['leave CI out', 'CI can be skipped', 'CI and tests both not needed'])('%j drops the module', (prompt) => {
  const { capsule } = entries.find(({ id }) => id === 'service_repository');
  expect(readPrompt(prompt, capsule).without).toEqual(['ci']);
});

describe('a composed plan', () => {
  const tool = (name, more = {}) => ({ name, hash: name, description: '', input_schema: {}, ...more });
  const tools = [tool('store.delete_bucket'), tool('store.create_bucket'), tool('qa.check_site', { built_in: true })];

  it.each([
    ['Please remove the bucket', ['store.delete_bucket']],
    ['make a bucket, then check the site with qa', ['store.create_bucket', 'qa.check_site']],
    ['Archive the bucket', []],
    ['Somebody may delete the bucket', []],
    ['Check the building site', []],
  ])('for %j is %j', (prompt, names) => expect(pickByRules(prompt, tools).map(({ tool }) => tool.name)).toEqual(names));
});

import { fileURLToPath } from 'node:url';
import { describe, expect, it } from '@jest/globals';
import { BUILT_IN_CAPSULES, loadCapsules, readFolder } from '../../src/catalog/load-capsules.js';
import { readPrompt } from '../../src/planner/read-prompt.js';

const OPERATORS = fileURLToPath(new URL('../../bench/eval/capsules', import.meta.url));
const entries = [BUILT_IN_CAPSULES, OPERATORS].flatMap((folder) => loadCapsules([readFolder(folder)]));

// Undefined: the question is asked.
describe.each([
  [
    'research_v1',
    [
      ['Research tides so I can brief the board', 'topic', 'tides'],
      ['Write a report on tides with checked quotations', 'topic', 'tides'],
      ['Write a report on tides that answers: Why?', 'topic', 'tides'],
      ['Research tides ahead of the meeting', 'topic', 'tides'],
      ['Research tides as described in /docs/a.pdf', 'topic', 'tides'],
      ['Research tides https://example.com/a https://example.com/b', 'topic', 'tides'],
      ['research\nsubject - tides\nread - a.pdf', 'topic', 'tides'],
      ['Research tides and what they cost', 'topic', 'tides and what they cost'],
      ['Research demand for holiday lets', 'topic', 'demand for holiday lets'],
      ['Research rents in Spain, Italy and Greece', 'topic', undefined],
      ['Research rail vs. road', 'topic', undefined],
      ['Research retention against policy.pdf', 'topic', undefined],
      ['Research tides and keep the model out', 'use_model', false],
    ],
  ],
  [
    'marketing_campaign_v1',
    [
      ['The audience is students, teachers and parents', 'audience', undefined],
      ['The audience is "students, teachers and parents"', 'audience', 'students, teachers and parents'],
      ['aimed at people who travel for work', 'audience', undefined],
      ['called Spring into Savings', 'campaign_name', 'Spring into Savings'],
      ['under the name Switch and Save', 'campaign_name', 'Switch and Save'],
      ['The DevSummit 2027 campaign', 'campaign_name', 'DevSummit 2027'],
      ['with the goal to double installs', 'goal', 'double installs'],
      ['Message: Half price. Runs on LinkedIn.', 'message', undefined],
      ['a campaign to search for leads', 'channels', undefined],
      ['Nobody needs the announcement mail', 'channels', undefined],
    ],
  ],
  [
    'website_build_v1',
    [
      ['Put Pricing and FAQ pages on it', 'pages', ['Pricing', 'FAQ']],
      ['pages Jobs, Life at Acme, Contact', 'pages', undefined],
      ['pages: home, about, pricing', 'pages', undefined],
      ['with press as the subdomain', 'subdomain', 'press'],
    ],
  ],
  [
    'employee_onboarding_v1',
    [
      ['Onboard Maria de la Cruz', 'employee_name', 'Maria de la Cruz'],
      ['Onboard Li Na Monday 1 March 2027', 'employee_name', 'Li Na'],
      ['access to the docs-site and sandbox repos', 'repositories', ['docs-site', 'sandbox']],
      ['repos api, web read only', 'repositories', ['api', 'web']],
    ],
  ],
  [
    'repo_audit_v1',
    [
      ['repo audti', 'repo_path', undefined],
      ['path=/srv/shop', 'repo_path', '/srv/shop'],
      ['scan the payments repo, 3 people work on it', 'repo_rating', undefined],
    ],
  ],
  [
    'diagram_v1',
    [
      ['a diagram of how GET /api/users is served', 'repo_path', undefined],
      ['as a diagram: user, our app, provider', 'repo_path', undefined],
    ],
  ],
  ['change_plan_v1', [["change plan for /srv/shop: I'll paste it next", 'change_plan', undefined]]],
  [
    'incident_channel',
    [
      ['Pagers are down. Open an incident.', 'summary', 'Pagers are down'],
      ['Pagers are down, mail is slow. Open an incident.', 'summary', undefined],
      ['responders alice, bob and carol', 'responders', ['alice', 'bob', 'carol']],
      ['invite Ana, Bo and the payments team', 'responders', undefined],
    ],
  ],
  [
    'purchase_request',
    [
      ['buy gloves from Smith and Sons', 'vendor', undefined],
      ['buy 10 USB to HDMI adapters', 'item', undefined],
      ['We need 4 softbox lights bought by Friday', 'item', 'softbox lights'],
      ['buy hoodies in time for the fair', 'item', 'hoodies'],
    ],
  ],
  [
    'dns_record',
    [
      ['type TXT, value v=spf1 -all', 'value', undefined],
      ['For IPv6 we need a record on cdn.example.org', 'hostname', 'cdn.example.org'],
    ],
  ],
  ['database_create', [['our service has nowhere to store data', 'high_availability', undefined]]],
  ['deployment_scale', [['replicas=3 memory=2GB', 'memory_gb', '2']]],
  ['employee_offboarding', [['Lena handed in her notice', 'reason', 'resignation']]],
  ['access_grant', [['github, with write permisions', 'level', 'write']]],
  ['tls_certificate', [['we will renew it manually', 'auto_renew', false]]],
])('%s', (id, cases) => {
  const { capsule } = entries.find((entry) => entry.id === id);
  it.each(cases)('reads %j for %s', (prompt, question, value) =>
    expect(readPrompt(prompt, capsule).answers[question]).toEqual(value),
  );
});

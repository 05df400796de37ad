import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { expectUsable, NARROW, useBrowser } from '../support/browser.js';
import { AUDIENCE, IdentityProvider } from '../support/identity-provider.js';
import { fakeToken, TestRepository } from '../support/repositories.js';
import { useSystem } from '../support/system.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const UNLOCK = `
id: unlock_v1
title: Unlock
examples: [Unlock the vault]
intake_schema: [{ id: phrase, type: secret, prompt: What is the phrase? }]
steps: [{ id: ask, confirm: { prompt: Open it? } }]`;

let provider;
const system = useSystem({
  capsules: { 'unlock_v1.yaml': UNLOCK },
  config: async ({ widgets }) => {
    provider = await IdentityProvider.reserve();
    const client = { client_id: 'console', label: 'Example ID', parameters: { resource: AUDIENCE } };
    return {
      repositories: ['./repos'],
      oidc: [
        { issuer: provider.issuer, audience: AUDIENCE, tenant: 'default', console: client },
        { issuer: 'https://machines.example', audience: AUDIENCE, tenant: 'default' },
      ],
      mcpServers: {
        billing: widgets({ env: { TOKEN: '${BILLING_TOKEN_THAT_IS_NOT_SET}' } }),
        repo_audit: { settings: { skip: ['trivy_config', 'trivy_dependencies', 'osv_scanner'] } },
        change: { settings: { checks: [{ name: 'tests', command: 'true' }] } },
      },
    };
  },
});
const open = useBrowser(system);

// A page's faults fail its test at the end, so that one run shows those of every page.
const faults = [];
const look = (page, name) => expectUsable(page, name).catch(({ message }) => faults.push(message));
afterEach(() => expect(faults.splice(0)).toEqual([]));

const button = (within, name) => within.getByRole('button', { name, exact: typeof name === 'string' });
const link = (within, name) => within.getByRole('link', { name });
const lastReply = (page) => page.getByRole('article').last();
const see = (within, text) => within.getByText(text).first().waitFor();
const expectNoMarkup = async (page) => expect(await page.locator('main img[src=x], main svg text').count()).toBe(0);

/** Gives the turn, once the page shows it. */
async function turn(page, act) {
  const [response] = await Promise.all([page.waitForResponse(/\/messages$/), act()]);
  const said = await response.json();
  await page
    .getByRole('article')
    .nth(said.seq - 1)
    .waitFor();
  await page.getByRole('status', { name: 'Waiting for the reply' }).waitFor({ state: 'detached' });
  return said;
}
const say = (page, text, box = 'Message') =>
  turn(page, async () => {
    await page.getByLabel(box, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  });
const pick = (page, reply) => turn(page, () => button(page, reply).click());

describe('a chat', () => {
  let shop;
  beforeAll(() => {
    shop = new TestRepository(system.path('repos'));
    for (const step of [1, 2, 3, 4]) shop.commit(`Try ${step}`, { 'cart.js': `export const total = ${step};\n` });
    shop.commit(`Pay ${MARKUP}`, { 'cart.js': `const key = '${fakeToken()}';\n`, [`${MARKUP}.js`]: 'eval(input);\n' });
  });

  it('draws and styles a diagram, keeps a secret out of sight, and gives its transcript', async () => {
    const page = await open('/chat');
    const box = page.getByLabel('Message', { exact: true });
    await see(page, 'No chats yet.');
    await look(page, 'chat-new');
    await page.route('**/messages', (route) => box.fill('make the db red').then(() => route.continue()), { times: 1 });
    await say(page, `\`\`\`d2\ndirection: right\nweb -> api: "${MARKUP}"\napi -> db\ndb.shape: cylinder\n\`\`\``);
    // It was typed while the first reply was awaited.
    expect(await box.inputValue()).toBe('make the db red');
    await turn(page, () => box.press('Enter'));
    const styled = lastReply(page);
    await styled.getByRole('img', { name: 'Diagram, version 2' }).evaluate((image) => image.decode());
    await button(styled, 'Styling audit').click();
    await styled.locator('ins', { hasText: 'fill' }).first().waitFor();
    await see(styled, 'diagram.style');
    await look(page, 'chat-diagram');
    await button(styled, 'Earlier version').click();
    await styled.getByRole('img', { name: 'Diagram, version 1' }).waitFor();
    await button(styled, 'D2 source').click();
    await see(styled, MARKUP);
    await expectNoMarkup(page);

    await say(page, 'Unlock the vault');
    expect(await page.getByLabel('Secret answer').getAttribute('type')).toBe('password');
    await look(page, 'chat-secret');
    await say(page, 'open-sesame', 'Secret answer');
    expect(await page.content()).not.toContain('open-sesame');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download the transcript').click(),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toMatch(/make the db red[^]*\[secret\]/);
  });

  it('audits a repository, writes a fix prompt, and shows a change before and after its merge', async () => {
    const page = await open('/chat', { permissions: ['clipboard-read', 'clipboard-write'] });
    await say(page, `Audit the repository ${shop.path}`);
    await say(page, '7');
    await pick(page, 'High');
    const audit = await say(page, 'It sells well.');
    expect(await link(page, 'Review the plan').getAttribute('href')).toBe(`/plans/${audit.plan_id}`);
    await system.api.run(audit.plan);
    await see(lastReply(page), 'osv_scanner not run');
    await button(lastReply(page), /onerror/)
      .first()
      .click();
    await look(page, 'chat-audit');
    await expectNoMarkup(page);

    const { outputs } = await pick(page, 'Give me a fix prompt');
    await button(page, 'Copy').click();
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe(outputs.fix_prompt);
    expect(await pick(page, 'Send it as a change plan')).toMatchObject({
      capsule: 'repo_apply_fix_v1',
      status: 'review',
    });
    await pick(page, 'cancel');

    await say(page, 'Apply a change plan');
    const file = `${MARKUP}.js`;
    const diff = `--- a/${file}\n+++ b/${file}\n@@\n-eval(input);\n+JSON.parse(input); // ${MARKUP}\n`;
    const change = await say(page, `# Parse it\n\n## Drop eval\n\n\`\`\`diff\n${diff}\`\`\`\n\n## Docs\n\nSay so.`);
    await system.api.approve(change.plan);
    await see(lastReply(page), 'Check: tests');
    expect(await lastReply(page).locator('ins').textContent()).toBe(`+JSON.parse(input); // ${MARKUP}`);
    expect(await lastReply(page).innerText()).toMatch(/Drop eval[^]*Applied[^]*Docs[^]*Not applied/);
    await look(page, 'chat-change');
    await system.api.resolve(change.plan, 'main.review', { action: 'continue' });
    await lastReply(page).getByText('Merged', { exact: true }).waitFor();
    await expectNoMarkup(page);

    const [response] = await Promise.all([
      page.waitForResponse(/analyze$/),
      button(page, 'Make a change plan').click(),
    ]);
    expect((await response.json()).answers.change_plan.value).toBe(outputs.fix_prompt.trim());
    await page.waitForURL(/\/plans\//);
  });

  it('is found by its text and its repository, and keeps a message that got no reply', async () => {
    const page = await open('/chat', { viewport: NARROW });
    await page.route('**/v1/sessions', (route) => route.abort());
    await page.getByLabel('Message', { exact: true }).fill('web calls api');
    await button(page, 'Send').click();
    await see(page, 'Launchgate does not answer');
    expect(await page.getByLabel('Message', { exact: true }).inputValue()).toBe('web calls api');

    await button(page, 'History').click();
    const history = page.getByRole('dialog');
    await history.getByLabel('Search the chats').fill('db red');
    await link(history, 'web -> api').waitFor();
    await link(history, 'Audit the repository').waitFor({ state: 'detached' });
    await history.getByLabel('Repository').fill(shop.path);
    await see(history, 'No chat matches.');
    await history.getByLabel('Search the chats').clear();
    await link(history, 'Audit the repository').click();
    await see(lastReply(page), 'Merged');
  });

  it('leaves a repository with scans over time, recurrences, fixes, patterns and scanners that did not run', async () => {
    const answers = { repo_path: shop.path, repo_rating: 7, potential: 'High', reasoning: 'It sells well.' };
    await system.api.launch({ capsule: 'repo_audit_v1', answers });
    const page = await open('/repositories');
    await see(page, '1 critical');
    await look(page, 'repositories');
    await link(page, shop.path.split('/').at(-1)).click();
    await see(page, /^Scan 1: 1 critical, 1 high/);
    await see(page, 'Secrets in rushed commits');
    expect(await page.getByRole('region', { name: 'Scanners' }).getByText('Not run').count()).toBe(3);
    const findings = page.getByRole('region', { name: 'Findings' });
    await button(findings, /cart\.js:1/).click();
    await see(findings, `Pay ${MARKUP}`);
    await look(page, 'repository');
    await findings.getByText('Fixed', { exact: true }).click();
    await see(findings, `${MARKUP}.js:1`);
    await findings.getByText('Recurring', { exact: true }).click();
    await see(findings, 'cart.js:1 · seen in 2 scans');
    await expectNoMarkup(page);
  });
});

it('says how to mend a server, and what depends on a tool', async () => {
  await system.api.analyze({ capsule: 'diagram_v1', prompt: 'web calls api' });
  const page = await open('/tools');
  const troubled = link(page.getByRole('region', { name: 'Need attention' }), 'billing');
  await troubled.waitFor();
  await look(page, 'tools');
  await troubled.click();
  await see(page, 'Set what is missing');
  expect(await page.getByRole('region', { name: 'Credentials' }).innerText()).toMatch(/BILLING_TOKEN\w+\s+Missing/);
  await look(page, 'server-missing');
  await page.goto('/tools/diagram');
  await button(page, /^diagram\.draw/).click();
  await see(page, '1 capsule and 1 unfinished plan depend on it.');
  await look(page, 'server');
  await page.getByRole('tab', { name: 'Input' }).click();
  await see(page, '"repo_path"');
});

it('pauses, resumes and triggers a schedule, and offers that only to those who may', async () => {
  const schedule = { name: 'weekly-map', cron: '0 9 * * mon', time_zone: 'Europe/Berlin', capsule: 'diagram_v1' };
  const { schedule_id } = await system.api.ok('POST', '/v1/schedules', {
    ...schedule,
    answers: { description: 'a -> b' },
  });
  const page = await open('/schedules');
  await see(page, 'At 09:00, only on Monday (Europe/Berlin)');
  await look(page, 'schedules');
  await link(page, 'weekly-map').click();
  await button(page, 'Pause').click();
  await see(page, 'None while it is paused.');
  await button(page, 'Resume').click();
  await button(page, 'Pause').waitFor();
  await button(page, 'Trigger now').click();
  await link(page, 'Triggered by').waitFor();
  await look(page, 'schedule');

  const other = await system.api.as('bo', ['requester']);
  expect((await other.get(`/v1/schedules/${schedule_id}`)).allowed.actions).toEqual([]);
});

it('searches the record, newest first, with the filters in the address', async () => {
  const { plan_id } = await system.api.analyze({ capsule: 'diagram_v1', prompt: 'web calls db' });
  const seqs = async (order) =>
    (await system.api.all(`/v1/audit?plan_id=${plan_id}&limit=1&order=${order}`)).map(({ seq }) => seq);
  const [newestFirst, oldestFirst] = await Promise.all(['newest', 'oldest'].map(seqs));
  expect(newestFirst.join()).toMatch(/2,1$/);
  expect(newestFirst).toEqual(oldestFirst.reverse());

  const page = await open('/audit?type=plan.created');
  const newest = button(page, /^plan\.created/).first();
  expect(await newest.innerText()).toContain(`Plan ${plan_id.slice(0, 8)}`);
  await newest.click();
  expect(await link(page, 'Open the plan').getAttribute('href')).toBe(`/plans/${plan_id}`);
  await look(page, 'audit');
  await page.getByLabel('Actor').fill(' nobody ');
  await page.keyboard.press('Enter');
  await see(page, 'No event matches');
  expect(new URL(page.url()).search).toBe('?type=plan.created&actor=nobody');
  await page.goBack();
  await button(page, /^plan\.created/)
    .first()
    .waitFor();
  expect(await page.getByLabel('Actor').inputValue()).toBe('');
});

describe('signing in by OIDC', () => {
  beforeAll(() => provider.start(system.api.url));
  afterAll(() => provider.stop());

  it('names only the issuers that have a client for the console', async () => {
    const { items } = await (await fetch(`${system.api.url}/sign-in/issuers`)).json();
    expect(items.map(({ issuer }) => issuer)).toEqual([provider.issuer]);
    const policy = (await fetch(system.api.url)).headers.get('content-security-policy');
    expect(policy).toContain(`connect-src 'self' ${provider.issuer};`);
  });

  it('returns to the page that was asked for, renews its token, and asks again once that has expired', async () => {
    provider.claims = { roles: ['approver'] };
    const page = await open('/sign-in?code=made-up&state=made-up', { as: null });
    await see(page, 'was not started in this tab');
    await page.goto('/audit?actor=ida');
    await button(page, 'Continue with Example ID').click();
    await link(page, 'Refuse').click();
    await see(page, 'Example ID did not sign you in: It was refused.');
    await look(page, 'sign-in-oidc');
    const [request] = await Promise.all([
      page.waitForRequest(/\/auth\?/),
      button(page, 'Continue with Example ID').click(),
    ]);
    expect(request.url()).toContain('code_challenge_method=S256');
    await link(page, 'Allow').click();
    await see(page, 'This takes the auditor role');
    expect(page.url()).toBe(`${system.api.url}/audit?actor=ida`);

    const visitAfter = async (minutes, place) => {
      await page.clock.setSystemTime(Date.now() + minutes * 60_000);
      await link(page, place).dispatchEvent('click');
    };
    await visitAfter(10, 'Chat');
    await see(page, 'You cannot start a chat');
    await see(page, 'No chats yet.');
    expect(provider.renewals).toBe(1);

    provider.claims = { roles: ['approver'], exp: 1 };
    await visitAfter(20, 'Schedules');
    await see(page, 'This token has expired');
    provider.claims = { roles: ['approver'] };
    await button(page, 'Continue with Example ID').click();
    await page.getByRole('heading', { name: 'Schedules' }).waitFor();
    await button(page, 'Sign out').click();
    expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain('launchgate.');
  });
});

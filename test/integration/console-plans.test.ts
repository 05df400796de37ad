import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from '@jest/globals';
import { holdAfterRestore } from '../../dist/src/app/backup/holds.js';
import { expectUsable, useBrowser } from '../support/browser.js';
import { inline, step, stepOf, undoable, unique } from '../support/plans.js';
import { FAILS, runsOn } from '../support/runs.js';
import { useSystem } from '../support/system.js';

const TALKING_SERVER = fileURLToPath(new URL('../support/talking-server.js', import.meta.url));
const MARKUP = '<img src=x onerror=alert(1)>';
const PASSWORD = 'correct horse battery';

const PARTY = `
id: party
title: Office party
description: Books a room, and invites the guests.
objective: Throw the party \${{ answers.name }}
keywords: [party, celebration]
examples: ['Throw a party called "Midsummer"']
risks: [{ text: Invitations cannot be called back. }]
tool_preferences: { venue: { preferred: widgets, alternatives: [spare] } }
modules:
  - id: room
    title: Room
    questions:
      - { id: name, prompt: What is the party called?, extract: { cues: [called], quoted: true } }
      - { id: host, prompt: Who hosts it?, type: email }
      - { id: day, prompt: On which day?, type: date }
      - { id: seats, prompt: How many seats?, type: number, max: 100, default: 20 }
      - { id: floor, prompt: Which floor?, type: select, options: [{ value: g, label: Ground }, { value: r, label: Roof }] }
      - { id: music, prompt: Is there music?, type: boolean }
      - { id: noise, prompt: How loud?, type: rating }
      - { id: food, prompt: What is served?, type: multi_select, options: [soup, cake, fruit] }
      - { id: map, prompt: Where is the map?, type: url, required: false }
      - { id: code, prompt: What is the door code?, type: secret }
    steps:
      - id: book
        title: Book the room
        tool: venue.make
        with: { name: '\${{ answers.name }}', code: '\${{ answers.code }}' }
        undo: { tool: venue.drop, with: { name: '\${{ result.id }}' } }
    outputs: { room: '\${{ steps.book.id }}' }
  - id: guests
    title: Guests
    depends_on: [room]
    questions:
      - { id: words, prompt: What does the invitation say?, type: long_text }
      - { id: guests, prompt: Who is invited?, type: list }
    steps:
      - { id: invite, title: 'Invite \${{ item }}', tool: widgets.make, for_each: answers.guests, with: { name: '\${{ item }}', words: '\${{ answers.words }}' } }
  - id: balloons
    title: Balloons
    optional: true
    steps: [{ id: blow, tool: widgets.poke, with: { name: balloons } }]
outputs: { room: '\${{ modules.room.room }}', door_code: '\${{ answers.code }}' }
`;
const LOOKING = `
id: looking
title: Stocktaking
lookups: { stock: { tool: widgets.echo, with: { name: stock, script: [error] }, value: result.name } }
steps: [{ id: count, tool: widgets.make, with: { name: '\${{ lookups.stock }}' } }]
`;
const NAMED = `
id: named
title: One widget
intake_schema: [{ id: name, prompt: Which name? }]
steps:
  - { id: base, tool: widgets.put, with: { name: base } }
  - { id: make, tool: widgets.make, with: { name: '\${{ answers.name }}' }, undo: { tool: widgets.drop, with: { name: '\${{ result.id }}' } } }
`;

const system = useSystem({
  capsules: { 'party.yaml': PARTY, 'looking.yaml': LOOKING, 'named.yaml': NAMED },
  config: () => ({
    mcpServers: {
      spare: system.widgets(),
      talking: { command: process.execPath, args: [TALKING_SERVER, system.folder] },
    },
    tenants: { strict: { policy: { self_approval: false, approvals: 2 } } },
  }),
});
const open = useBrowser(system);
const { launch, gate, trail, called, eventsOf } = runsOn(system);

const pathOf = (plan) => `/plans/${plan.plan_id}`;
const button = (within, name) => within.getByRole('button', { name, exact: true });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const reaches = (page, status) => page.getByRole('status', { name: 'Plan status' }).getByText(status).waitFor();

/** Presses a button of the page, and then that of the dialog which it opens. */
async function decide(page, opener, doer = opener, fill = async (_dialog) => undefined) {
  await button(page, opener).click();
  const dialog = page.getByRole('dialog');
  await fill(dialog);
  await button(dialog, doer).click();
  await dialog.waitFor({ state: 'detached' });
}

/** Chromium does not report the body of a request that was cloned, so the page keeps them, in `posts`. */
const recordPosts = (page) =>
  page.evaluate(`{
    const send = fetch;
    window.posts = [];
    window.fetch = async (request) => {
      if (request.method === 'POST') posts.push(await request.clone().json());
      return send(request);
    };
    undefined;
  }`);

async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return readFileSync(await download.path(), 'utf8');
}

it('goes from a sentence, through every type of question, to a finished run', async () => {
  const page = await open('/');
  const box = (label) => page.getByRole('form', { name: 'Question' }).getByLabel(label, { exact: true });
  const answer = async (label, text) => {
    await box(label).fill(text);
    await button(page, 'Continue').click();
  };
  await page.getByLabel('Your request').fill('Throw a party called "Midsummer"');
  await expectUsable(page, 'start');
  await page.getByLabel('Your request').press('Enter');

  await region(page, 'Answers').getByText('From the request').waitFor();
  await answer('Who hosts it?', 'ana at example');
  await page.getByRole('alert').getByText('Write one email address').waitFor();
  await expectUsable(page, 'wizard');
  await page.reload();
  expect(await box('Who hosts it?').inputValue()).toBe('ana at example');
  await answer('Who hosts it?', 'Ana <ana@example.com>');
  await answer('On which day?', '2031-06-21');
  await box('How many seats?').fill('7');
  await button(page.getByRole('group', { name: 'Quick replies' }), '20').click();
  await button(page, 'Ground').click();
  await button(page, 'Yes').waitFor();
  await button(page, 'Back').click();
  await button(page, 'Roof').click();
  await button(page, 'Yes').click();
  await button(page, '4').click();
  await page.getByLabel('cake').check();
  await button(page, 'Continue').click();
  await button(page, 'Skip').click();
  await box('What is the door code?').fill(PASSWORD);
  expect(await page.evaluate('JSON.stringify([sessionStorage, localStorage, location.href])')).not.toContain('horse');
  await button(page, 'Continue').click();
  await answer('What does the invitation say?', `Come!\n${MARKUP}`);
  await box('Who is invited?').fill('Ben, Cy');
  await page.getByLabel('Include Balloons').press('Space');
  await page.getByRole('img', { name: 'Left out' }).waitFor();
  await page.getByLabel('Server for venue').selectOption('spare');
  await region(page, 'Tools').locator('option:checked', { hasText: 'spare' }).waitFor({ state: 'attached' });
  await button(page, 'Continue').click();

  await region(page, 'Calls').getByText('spare.make').waitFor();
  expect(await region(page, 'Calls').innerText()).toContain(MARKUP);
  await page.getByText('Invitations cannot be called back.').waitFor();
  await expectUsable(page, 'review');
  await page.getByLabel('Comment').fill('Have fun');
  await button(page, 'Approve').click();
  await reaches(page, 'Completed');

  const plan = await system.api.read({ plan_id: page.url().split('/').at(-1) });
  expect(Object.fromEntries(Object.entries(plan.answers).map(([id, { value }]) => [id, value]))).toEqual({
    name: 'Midsummer',
    host: 'ana@example.com',
    day: '2031-06-21',
    seats: 20,
    floor: 'r',
    music: true,
    noise: 4,
    food: ['cake'],
    map: null,
    code: { $secret: expect.any(String) },
    words: `Come!\n${MARKUP}`,
    guests: ['Ben', 'Cy'],
  });
  expect([trail(plan).sort(), plan.approval.given[0].comment]).toEqual([
    ['make Ben', 'make Cy', 'make Midsummer'],
    'Have fun',
  ]);

  expect(await page.content()).not.toContain(PASSWORD);
  await button(region(page, 'Outputs'), 'Reveal').click();
  await page.getByText(PASSWORD).waitFor();
  await button(page, 'Signed receipt').click();
  expect(JSON.parse(await downloaded(page, button(page, 'Receipt of run 1')))).toEqual(
    await system.api.read(plan, '/receipt'),
  );
  await expectUsable(page, 'run-completed');
}, 180_000);

it('goes through a failure, and through a call of which nobody knows the end', async () => {
  const plan = await launch(
    step('first', 'make', { ...FAILS, note: MARKUP }),
    step('second', 'make', { script: ['crash'] }),
    step('third', 'echo', { id: '${{ steps.second.id }}' }),
  );
  const page = await open(pathOf(plan));
  await page.getByText(/tool_error: cannot make .*<img/).waitFor();
  await decide(page, 'Try again');

  await page.getByText('Nobody knows whether this call took effect').waitFor();
  await expectUsable(page, 'run-unknown');
  await button(page, 'Call again').click();
  expect(await button(page.getByRole('dialog'), 'Call again').isDisabled()).toBe(true);
  await expectUsable(page, 'run-retry');
  await button(page, 'Go back').click();

  await recordPosts(page);
  await decide(page, 'Mark as done', 'Mark as done', async (dialog) => {
    await dialog.getByLabel('Result, as JSON').fill('{"id": ');
    await dialog.getByText('This is not JSON yet').waitFor();
    await dialog.getByLabel('Result, as JSON').fill('{"id": "found"}');
  });
  expect(await page.evaluate('posts')).toEqual([{ action: 'mark_done', output: { id: 'found' }, attempts: 1 }]);
  await reaches(page, 'Completed');
  expect([called(plan), system.calls(plan).at(-1).args.id]).toEqual([['first', 'first', 'second', 'third'], 'found']);
}, 120_000);

it('shows progress as it comes, takes a confirmation and input, and keeps results and files as they are', async () => {
  const hold = gate();
  const result = {
    content: [{ type: 'resource', resource: { uri: 'x:///page.html', mimeType: 'text/html', text: MARKUP } }],
    structuredContent: {
      html: MARKUP,
      script: 'javascript:alert(1)',
      home: 'https://example.com/',
      file: 'a\u202etxt.exe',
      name: 'pay\u200dpal\u3164 👩\u200d🔬',
    },
  };
  const plan = await system.api.analyze(
    inline(
      { id: 'build', tool: 'talking.build', with: { lines: ['Fetching', 'Compiling'], hold } },
      { id: 'report', title: 'Write the report', tool: 'widgets.reply', with: { json: JSON.stringify(result) } },
      { id: 'check', confirm: { prompt: 'Release it?', show: '${{ steps.report.home }}' } },
      { id: 'deploy', tool: 'talking.deploy', with: { name: 'shop' } },
    ),
  );
  const page = await open(pathOf(plan));
  await button(page, 'Approve').click();
  await region(page, 'Steps').getByText('Compiling').waitFor();
  await page.getByRole('figure').getByRole('img', { name: 'Running' }).waitFor();
  system.write(hold);

  await page.getByText('Release it?').waitFor();
  await page.getByRole('figure').getByText('Write the report').click();
  const shown = region(page, 'Result');
  await shown.getByText('U+202E').waitFor();
  expect((await shown.locator('mark').allInnerTexts()).sort()).toEqual(['U+200D', 'U+202E', 'U+3164']);
  expect([await shown.innerText(), await shown.locator('a, img').allInnerTexts()]).toEqual([
    expect.stringContaining(MARKUP),
    ['https://example.com/'],
  ]);
  await region(page, 'Audit entries').getByText('step.completed').waitFor();
  expect(await region(page, 'Audit entries').getByRole('button').count()).toBe(2);
  await expectUsable(page, 'run-step');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await downloaded(page, button(page, 'Download page.html'))).toBe(MARKUP);
  await expectUsable(page, 'run-confirm');

  await recordPosts(page);
  await decide(page, 'Confirm');
  expect(await page.evaluate('posts[0].question_hash')).toBe(
    (await eventsOf(plan, 'step.waiting'))[0].data.question_hash,
  );
  await decide(page, 'Answer', 'Answer', (dialog) => button(dialog, 'us').click());
  await reaches(page, 'Completed');
  expect(system.calls(plan).at(-1).args).toEqual({ region: 'us' });
}, 120_000);

it('never swaps a plan under its reader, and then amends and undoes it', async () => {
  const plan = await system.api.analyze({ capsule: 'named', answers: { name: 'harmless' } });
  const page = await open(pathOf(plan));
  await region(page, 'Calls').getByText('harmless').waitFor();
  const edited = await system.api.do(plan, 'intake', { answers: { name: 'swapped' } });
  await page.getByRole('alert').locator('ins', { hasText: 'swapped' }).first().waitFor();
  expect([await button(page, 'Approve').isDisabled(), await region(page, 'Calls').innerText()]).toEqual([
    true,
    expect.not.stringContaining('swapped'),
  ]);
  await expectUsable(page, 'review-changed');
  await button(page, 'Review revision 2').click();
  await region(page, 'Changes since revision 1').locator('del', { hasText: 'harmless' }).first().waitFor();
  await button(page, 'Approve').click();
  await reaches(page, 'Completed');
  expect((await eventsOf(plan, 'approval.given')).map(({ data }) => data.digest)).toEqual([edited.digest]);

  await decide(page, 'Amend', 'Plan the amendment', (dialog) => dialog.getByLabel('Which name?').fill('better'));
  expect(await region(page, 'What happens to earlier work').innerText()).toMatch(
    /Runs\s+main.make\s+Kept as it is\s+main.base\s+Taken back\s+main.make@1/,
  );
  await expectUsable(page, 'review-amendment');
  await button(page, 'Approve').click();
  await reaches(page, 'Completed');
  await decide(page, 'Undo', 'Plan the undo');
  await page.getByText('What this undo does').waitFor();
  expect(await button(page, 'Edit').count()).toBe(0);
  await button(page, 'Approve').click();
  await reaches(page, 'Undone');
  expect(trail(plan)).toEqual(['put base', 'make swapped', 'drop w-swapped', 'make better', 'drop w-better']);
}, 120_000);

it('offers each person only what they may do, and lets no title disguise a call', async () => {
  const person = (name, roles) => system.api.as(name, roles, { tenant: 'strict' });
  const [ana, ben] = [await person('ana', ['requester', 'approver']), await person('ben', ['approver'])];
  const plan = await ana.analyze({ prompt: 'Tidy up', ...inline(step('peek', 'drop', {}, { title: 'Only look' })) });
  expect(plan.allowed).toMatchObject({
    actions: ['intake', 'reject', 'cancel'],
    approval_refusal: { code: 'self_approval' },
  });

  const page = await open('/inbox', { as: ben });
  await region(page, 'To approve').getByRole('link').waitFor();
  await expectUsable(page, 'inbox');
  await region(page, 'To approve').getByRole('link').click();
  const calls = await region(page, 'Calls').innerText();
  expect(calls).toMatch(/widgets\.drop[^]*No undo\s+May delete or overwrite/);
  expect([calls.includes('Only look'), await page.getByRole('button', { name: /Edit|Cancel/ }).count()]).toEqual([
    false,
    0,
  ]);
  await button(page, 'Approve').click();
  await page.getByText('1 of 2 given').waitFor();
  expect(await button(page, 'Approve').count()).toBe(0);
  await decide(page, 'Reject', 'Reject the plan', (dialog) => dialog.getByLabel('Reason').fill('On second thought'));
  await page.getByText('ben: On second thought').waitFor();
  await expectUsable(page, 'rejected');
}, 120_000);

it('shows what a rollback would call and what no confirm holds up, and then what was left in place', async () => {
  const plan = await system.api.analyze(
    inline(
      undoable('kept'),
      { id: 'ask', confirm: { prompt: 'Go on?' }, on_failure: 'undo' },
      step('guarded', 'make'),
      step('eager', 'make', {}, { needs: ['kept'] }),
      step('broken', 'echo', FAILS),
    ),
  );
  const page = await open(pathOf(plan));
  expect(await region(page, 'What this plan does').innerText()).toMatch(
    /can set off 1 undo call[^]*If a step fails\s+widgets\.drop/,
  );
  const calls = await region(page, 'Calls').innerText();
  expect(calls).toMatch(/Undone by\s+widgets\.drop\s+May delete or overwrite/);
  expect([...calls.matchAll(/main\.(\w+)[^.]*It does not wait/g)].map(([, id]) => id)).toEqual(['eager']);

  await button(page, 'Approve').click();
  await decide(page, 'Skip the step');
  await decide(page, 'Refuse');
  await page.getByRole('note', { name: 'Not taken back' }).getByText('main.eager').waitFor();
  expect([called(plan), stepOf(await system.api.read(plan), 'broken').status]).toEqual([
    ['kept', 'eager', 'broken', 'kept@1'],
    'skipped',
  ]);
}, 120_000);

it('says by step who may decide what', async () => {
  const plan = await launch(step('broken', 'make', FAILS), { id: 'ask', needs: [], confirm: { prompt: 'Go?' } });
  const allowed = async (role) => {
    const { actions, resolutions } = (await (await system.api.as(role, [role])).read(plan)).allowed;
    return [actions, resolutions['main.broken'], resolutions['main.ask']];
  };
  expect(await Promise.all(['operator', 'approver', 'auditor'].map(allowed))).toEqual([
    [['cancel', 'undo'], ['retry', 'skip', 'mark_done', 'fail'], []],
    [[], [], ['continue', 'fail']],
    [[], [], []],
  ]);
});

it('tries a failed lookup again, and finds plans by a search that is kept in the address', async () => {
  const word = unique('stock');
  const page = await open('/');
  await page.getByRole('button', { name: /^Stocktaking/ }).click();
  await page.getByLabel('Your request').fill(`Count ${word}`);
  await button(page, 'Make a plan').click();
  await page.getByText('The lookup "stock" failed').waitFor();
  await expectUsable(page, 'lookup-failed');
  await button(page, 'Try again').click();
  await button(page, 'Approve').waitFor();
  await decide(page, 'Cancel the plan');

  await page.getByRole('link', { name: 'Plans', exact: true }).click();
  await page.getByLabel('Search').waitFor();
  await expectUsable(page, 'plans');
  await page.getByLabel('Search').fill(word);
  await page.waitForURL(`**/plans?q=${word}`);
  await page.getByLabel('Status').selectOption('failed');
  await page.reload();
  await page.getByText('No plan matches').waitFor();
  await page.getByLabel('Status').selectOption('cancelled');
  await page.getByRole('link', { name: /looking/ }).waitFor();
}, 120_000);

it('asks which capsule is meant when none fits, and accepts all defaults at once', async () => {
  const plan = await system.api.analyze({ prompt: 'xyzzy' });
  const page = await open(pathOf(plan));
  await page.getByRole('combobox', { name: 'Which of these do you want?' }).fill('Office');
  await page.getByRole('option', { name: /Office party/ }).click();
  await expectUsable(page, 'wizard-capsule');
  await button(page, 'Continue').click();
  await page.getByLabel('What is the party called?').fill('Half typed');
  await button(page, 'Accept all defaults').click();
  await page.getByLabel('Who hosts it?').waitFor();
  expect((await system.api.read(plan)).answers).toEqual({
    name: { value: 'Half typed', source: 'user' },
    seats: { value: 20, source: 'default' },
    map: { value: null, source: 'default' },
  });
}, 120_000);

it('keeps a plan of 5,000 steps usable, and lets go of its stream while the tab is hidden', async () => {
  const plan = await system.api.analyze(
    inline(
      { id: 'wait', confirm: { prompt: 'All of them?' } },
      undoable('many', { name: 'n${{ item }}' }, { for_each: [...Array(4998).keys()] }),
      step('last', 'drop'),
    ),
  );
  const page = await open(pathOf(plan));
  const elements = () => page.evaluate('document.querySelectorAll("*").length');
  await region(page, 'What this plan does').getByText('widgets.make ×4998').waitFor();
  expect(await elements()).toBeLessThan(5000);
  await page.getByLabel('Effect').selectOption('destructive');
  await region(page, 'Calls').getByText('main.last').waitFor();
  await button(page, 'Approve').click();
  await page.getByRole('figure').getByText('0 of 4,998 done').waitFor();
  expect(await elements()).toBeLessThan(5000);
  await expectUsable(page, 'run-large');

  const setVisibility = (state) =>
    page.evaluate(`Object.defineProperty(document, 'visibilityState', { value: '${state}', configurable: true });
      document.dispatchEvent(new Event('visibilitychange'))`);
  await Promise.all([
    page.waitForEvent('requestfailed', (request) => request.url().includes('progress=true')),
    setVisibility('hidden'),
  ]);
  await system.api.do(plan, 'cancel');
  await setVisibility('visible');
  await reaches(page, 'Cancelled');
}, 180_000);

// Last, because it holds every plan.
it('says why a plan is held after a restore, and takes the steps that have run', async () => {
  const ask = { id: 'ask', confirm: { prompt: 'Go on?' } };
  const plan = await launch(ask, step('first', 'make'), step('second', 'make'));
  await holdAfterRestore('to noon', { dataDir: system.path('data'), env: { DATABASE_URL: system.info.database_url } });
  const page = await open('/inbox');
  await region(page, 'Held after a restore')
    .locator(`a[href="${pathOf(plan)}"]`)
    .click();
  await page.getByRole('alert').getByText('(to noon). Its steps may have run since.').waitFor();
  await expectUsable(page, 'run-held');
  await decide(page, 'Resume', 'Resume the run', async (dialog) => {
    await dialog.getByLabel('None of them has run').check();
    await dialog.getByLabel('Steps that have run').first().click();
    await page.getByRole('option', { name: 'main.first' }).click();
    await dialog.getByLabel('Reason').click();
    await expectUsable(page, 'run-held-dialog');
  });
  await system.api.resolve(plan, 'main.ask', { action: 'continue' });
  await reaches(page, 'Completed');
  expect(called(plan)).toEqual(['second']);
});

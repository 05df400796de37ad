import { randomUUID } from 'node:crypto';
import { mkdirSync, symlinkSync } from 'node:fs';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { marked } from 'marked';
import { parse } from 'node-html-parser';
import { Versions } from '../../tools/diagram/versions.js';
import { inline, refusal, step } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const system = useSystem({
  capsules: {
    'kiosk.yaml': `
title: Kiosk
keywords: [kiosk]
intake_schema:
  - { id: size, prompt: Which size?, type: select, options: [small, large] }
  - { id: pin, prompt: Which PIN?, type: secret, min: 6 }
  - { id: motto, prompt: Any motto?, required: false }
steps: [{ id: make, tool: widgets.make, with: { name: '\${{ plan.id }}' } }]
outputs: { reply: 'Your \${{ answers.size }} kiosk is open.', quick_replies: [Thanks] }`,
    'private.yaml': `
access: { read: [finance] }
steps: [{ id: draw, tool: diagram.draw, with: { description: payroll -> bank } }]
outputs: { diagram_id: '\${{ steps.draw.diagram_id }}' }`,
  },
  config: ({ widgets, path, write }) => {
    for (const folder of ['repos/shop/web', 'repos/shop/core', 'outside']) mkdirSync(path(folder), { recursive: true });
    write('repos/shop/compose.yaml', 'services: { front: { depends_on: [orders] }, orders: { image: postgres } }');
    write('repos/shop/web/page.ts', "import { price } from '../core/price.js';");
    write('repos/shop/core/price.ts', 'export const price = 1;');
    write('repos/shop/report.py', 'from tax import rate');
    write('repos/shop/tax.py', 'rate = 1');
    write('outside/compose.yaml', 'services: { hidden: {} }');
    symlinkSync(path('outside'), path('repos/link'));
    return {
      repositories: ['./repos'],
      mcpServers: { widgets: widgets({ tools: { '*': { unattended: true } } }) },
      tenants: { careful: { policy: { auto_approve_sessions: false } }, apart: { repositories: ['./outside'] } },
    };
  },
});

async function chat(api = system.api, title?) {
  const { session_id } = await api.ok('POST', '/v1/sessions', { title });
  const path = `/v1/sessions/${session_id}`;
  return {
    session_id,
    path,
    say: (text, headers?) => api.ok('POST', `${path}/messages`, { text }, headers),
    read: (query = '') => api.get(path + query),
    transcript: async () => (await api.send('GET', path, undefined, { accept: 'text/markdown' })).text,
  };
}
const resourcePath = (uri) => `/v1/resources?uri=${encodeURIComponent(uri)}`;
const resource = (uri) => system.api.get(resourcePath(uri));
const found = async (api, query) => (await api.all(`/v1/sessions?${query}`)).map(({ session_id }) => session_id);

// The engine is loaded once, outside any message's 30 s.
let adminsDiagram;
beforeAll(async () => {
  const answers = { description: 'a -> b' };
  adminsDiagram = (await system.api.launch({ capsule: 'diagram_v1', answers })).outputs.diagram_id;
});

describe('a diagram', () => {
  it('is styled by a stored plan, whose step and audit name each other', async () => {
    const { say, session_id } = await chat();
    const drawn = await say('web calls api, api reads db');
    const { diagram_id } = drawn.outputs;
    expect(drawn.reply).toBe('Drew an architecture diagram, with 3 nodes and 2 arrows: web, api, db.');

    const styled = await say('make the db red');
    const plan = await system.api.read(styled);
    expect(plan).toMatchObject({
      session_id,
      status: 'completed',
      answers: { diagram_id: { value: diagram_id, source: 'session' } },
      approval: { given: [{ subject: 'system:policy' }] },
      steps: [{ tool: 'diagram.style' }],
    });
    const latest = await resource(`diagram://${diagram_id}`);
    expect(latest).toMatchObject({ id: diagram_id, version: 2, svg: expect.stringContaining('fill="#e03131"') });
    const { items } = await resource(`diagram://${diagram_id}/audits`);
    const events = await system.api.events(plan);
    expect(items).toEqual([
      expect.objectContaining({
        plan_id: plan.plan_id,
        audit_id: plan.steps[0].result.audit_id,
        call_audit_id: events.find(({ type }) => type === 'step.started').id,
        before: (await resource(drawn.outputs.diagram_uri)).source,
        after: latest.source,
        diff: expect.stringContaining('+db.style.fill: "#e03131"'),
      }),
    ]);
    expect(await resource(`diagram://plans/${plan.plan_id}/audits`)).toEqual({ items });
  });

  it('is undone and redone a styling at a time, in the order of messages sent at once', async () => {
    const { say, read } = await chat();
    const drawing = say('a -> b');
    await until('the first message', async () => (await read()).messages.length > 0);
    await Promise.all([drawing, say('dashed arrows')]);
    const sources = [];
    for (const text of ['make b green', 'undo that', 'undo', 'redo']) await say(text);
    const { messages } = await read();
    for (const { outputs } of messages) sources.push((await resource(outputs.diagram_uri)).source);
    const [plain, dashed, green, ...moved] = sources;
    expect(new Set([plain, dashed, green]).size).toBe(3);
    expect(moved).toEqual([dashed, plain, dashed]);
    expect(messages.slice(3).map(({ reply }) => reply)).toEqual([
      `Undid the diagram's styling "make b green".`,
      `Undid the diagram's styling "dashed arrows".`,
      `Redid the diagram's styling "dashed arrows".`,
    ]);
    expect((await say('make the cache red')).reply).toContain('The nodes are: a, b.');
  });

  it("is not found through another session, where styling's words are left to other capsules", async () => {
    expect((await (await chat()).say('make the db red')).capsule).toBeNull();
  });

  it('keeps labels as text', async () => {
    const label = '<script>"${x}" & \\ |md @y</script>';
    const { outputs } = await (await chat()).say(`shape -> null: ${label}`);
    const svg = parse((await resource(outputs.diagram_uri)).svg);
    expect(svg.querySelectorAll('text').map(({ text }) => text)).toEqual(['shape', 'null', label]);
    expect(svg.querySelectorAll('script')).toEqual([]);
  });

  it.each([
    ['a -> b\nb: {\n  shape: blob\n}', 'line 3, column 10: unknown shape "blob"'],
    ['a -> b\nb.icon: ./b.png', 'line 2, column 3: icons are not allowed'],
    [`a -> b\nb.class: 'x" y="z'`, 'would hold a link, an image or markup'],
    ['draw the architecture', 'There is nothing to draw'],
    ['diagram ./link', 'There is no ./link in the folders'],
  ])('is refused for %j', async (text, reason) => {
    expect(await (await chat()).say(text)).toMatchObject({ status: 'failed', reply: expect.stringContaining(reason) });
  });

  it("is drawn from a repository's Compose file or imports, by which the session is then found", async () => {
    const { say, session_id } = await chat();
    const path = system.path('repos/shop');
    expect((await say(`draw the architecture of ${path}`)).reply).toMatch(/compose.yaml, .* 1 arrow: front, orders\./);
    const { source } = await resource((await say('now draw the imports')).outputs.diagram_uri);
    expect(source.match(/.* -> .*/g)).toEqual(['report -> tax', 'web -> core']);
    for (const name of ['shop', `${path}/`])
      expect(await found(system.api, `repository=${name}`)).toEqual([session_id]);
    expect(await found(system.api, 'repository=sho')).toEqual([]);
    expect((await say('draw the architecture of billing')).reply).toContain('There is no billing in the folders');
    expect((await say('draw the architecture of shop')).reply).toContain('front, orders');
  });

  it("is drawn only from a tenant's own folders, where it has some", async () => {
    const { say } = await chat(await system.api.as('al', ['requester'], { tenant: 'apart' }));
    expect((await say(`diagram ${system.path('repos/shop')}`)).reply).toContain('in the folders that');
    expect((await say(`diagram ${system.path('outside')}`)).reply).toContain('hidden');
  });

  it('gets one version for each idempotency key, and loses none to a race', async () => {
    const versions = new Versions({ query: system.sql }, 'racing');
    const diagram_id = randomUUID();
    const add = (idempotencyKey, auditId) =>
      versions.addOnce({ idempotencyKey, auditId, signal: new AbortController().signal }, async () => {
        const { version = 0, source = '' } = (await versions.find(diagram_id)) ?? {};
        return { diagram_id, version: version + 1, source: source + idempotencyKey, svg: '', parts: {}, summary: '' };
      });
    await Promise.all(['a', 'b', 'a', 'c', 'b'].map((key) => add(key, 'first try')));
    expect(await add('a', 'second try')).toMatchObject({ call_audit_id: 'second try' });
    const { version, source } = await versions.find(diagram_id);
    expect([version, [...source].sort()]).toEqual([3, ['a', 'b', 'c']]);
  });

  it('is read only in its tenant, and by the readers of its plan', async () => {
    const { outputs } = await system.api.launch({ capsule: 'private' });
    const readers = [
      await system.api.as('fay', ['auditor'], { groups: ['finance'] }),
      await system.api.as('ian', ['auditor']),
      await system.api.as('fay', ['admin'], { tenant: 'other' }),
    ];
    for (const part of ['', '/audits', '/versions/1']) {
      const path = resourcePath(`diagram://${outputs.diagram_id}${part}`);
      const replies = await Promise.all(readers.map((api) => api.send('GET', path)));
      expect(replies.map(({ status }) => status)).toEqual([200, 404, 404]);
    }
    for (const uri of ['diagram://x', 'diagram://x/y/z', 'widgets://x', 'memory://x'])
      expect(refusal(await system.api.send('GET', resourcePath(uri)))).toEqual([404, 'not_found']);

    // Plans that nobody has looked at: the error of a styling would name the nodes, and a success would alter them.
    const ivy = await system.api.as('ivy', ['requester']);
    const { session_id } = await chat(ivy);
    const styling = async (diagram_id, access?) => {
      const steps = [{ id: 'a', tool: 'diagram.style', with: { diagram_id, instruction: 'huh' }, on_failure: 'fail' }];
      return (await ivy.reach(await ivy.analyze({ definition: { access, steps }, session_id }))).steps[0].result.error
        .message;
    };
    expect(
      await Promise.all([
        styling(outputs.diagram_id),
        styling(outputs.diagram_id, { read: ['finance'] }),
        styling(adminsDiagram),
      ]),
    ).toEqual(
      ['that this plan may read', 'that this plan may read', "someone else's"].map((why) =>
        expect.stringContaining(why),
      ),
    );
  });
});

describe('a session', () => {
  it.concurrent('asks, keeps no secret, waits at the gate, and shows the outcome later', async () => {
    const { say, read, transcript } = await chat();
    const asked = await say('Create a kiosk');
    expect(asked).toMatchObject({ status: 'intake', quick_replies: ['small', 'large', 'cancel'] });
    expect((await say('huge')).reply).toMatch(/not an option[^]*Which size\?/);
    expect((await say(' LARGE ')).reply).toBe('Which PIN?');
    expect(await say('zq7x')).toMatchObject({ text: '[secret]', reply: expect.stringContaining('at least 6') });
    expect((await say('zq7x-zq7x', { 'idempotency-key': 'pin' })).quick_replies).toEqual(['skip', 'cancel']);
    expect((await say('zq7x-zq7x')).reply).toContain('repeats a secret');
    // The tool is unattended, and not built in.
    const ready = await say('skip');
    expect(ready).toMatchObject({
      plan_id: asked.plan_id,
      status: 'review',
      reply: expect.stringContaining('1 approval'),
    });
    expect(ready.reply).toContain(ready.plan.url);
    expect(system.calls(ready)).toEqual([]);

    await system.api.run(ready.plan);
    const { messages } = await read();
    expect(messages[0].reply).toBe(asked.reply);
    expect(messages.at(-1)).toMatchObject({
      reply: 'Your large kiosk is open.',
      quick_replies: ['Thanks'],
      tool_calls: [{ tool: 'widgets.make', status: 'completed' }],
    });
    const kept = [messages, await transcript(), await system.sql('SELECT * FROM session_messages'), system.log()];
    expect(JSON.stringify(kept)).not.toContain('zq7x');
  });

  it.concurrent('does not make a prompt of a secret whose plan was cancelled meanwhile', async () => {
    const { say } = await chat();
    const asked = await say('Create a large kiosk');
    await system.api.do(asked, 'cancel');
    expect(await say('vw9k-vw9k')).toMatchObject({ plan_id: asked.plan_id, text: '[secret]', status: 'cancelled' });
    expect((await system.api.get('/v1/projects?q=vw9k')).items).toEqual([]);
  });

  it.concurrent('helps with a message that fits nothing, and lets go of a wizard', async () => {
    const { say } = await chat();
    const lost = await say('hello there');
    expect(lost.reply).toMatch(/^I cannot tell[^]*\n- [^]*are understood: "/);
    expect(lost.reply).toContain('\n- Website\n');
    expect(lost.quick_replies).toEqual([...lost.reply.match(/(?<=^- ).*/gm), 'cancel']);
    const begun = await say('Create a kiosk');
    expect([begun.capsule, (await system.api.read(lost)).status]).toEqual(['kiosk', 'cancelled']);
    expect(await say('Never mind.')).toMatchObject({ plan_id: begun.plan_id, status: 'cancelled' });
    const again = await say('hmm');
    expect(await say('Kiosk')).toMatchObject({ plan_id: again.plan_id, capsule: 'kiosk' });
  });

  it.concurrent('takes a retried message once', async () => {
    const { say, read, path } = await chat();
    await say('Create a kiosk');
    const key = { 'idempotency-key': 'k' };
    const turns = await Promise.all([say('small', key), say('small', key), say('small', key)]);
    expect(turns.map(({ seq, reply }) => [seq, reply])).toEqual(Array(3).fill([2, 'Which PIN?']));
    expect((await read()).messages).toHaveLength(2);
    const other = await system.api.send('POST', `${path}/messages`, { text: 'large' }, key);
    expect(refusal(other)).toEqual([422, 'idempotency_conflict']);
  });

  it.concurrent('waits for the turn of another process, and takes it when that has died', async () => {
    const { say, session_id } = await chat();
    const [{ turn_expires_at }] = await system.sql(
      "UPDATE sessions SET turn = id, turn_expires_at = now() + interval '1 s' WHERE id = $1 RETURNING *",
      [session_id],
    );
    expect(Date.parse((await say('hello')).created_at)).toBeGreaterThanOrEqual(turn_expires_at.getTime());
  });

  it.concurrent("is its owner's, also on /analyze", async () => {
    const [ana, ben] = await Promise.all(['ana', 'ben'].map((name) => system.api.as(name, ['requester', 'auditor'])));
    const { session_id, path } = await chat(ana);
    const tries = (api) =>
      Promise.all([
        api.send('GET', path),
        api.send('POST', `${path}/messages`, { text: 'hi' }),
        api.send('POST', '/v1/projects/analyze', { prompt: 'hi', session_id }),
        api.send('POST', '/v1/projects/analyze', { prompt: 'hi', session_id: session_id.toUpperCase() }),
      ]).then((replies) => replies.map(({ status }) => status));
    expect(await tries(ben)).toEqual([404, 404, 403, 403]);
    expect(await tries(system.api)).toEqual([200, 403, 403, 403]);
    expect([await found(ben, 'owner=ana'), await found(system.api, 'owner=ana')]).toEqual([[], [session_id]]);

    const note = inline({ id: 'a', tool: 'memory.write', with: { text: 'a note' } });
    const given = async (id, body = note) => (await ana.analyze({ ...body, session_id: id })).approval.given.length;
    expect([
      await given(session_id),
      await given('a label'),
      await given(session_id, inline(step('a', 'make'))),
    ]).toEqual([1, 0, 0]);
  });

  it.concurrent('waits for a person where the tenant says so', async () => {
    const { say, read } = await chat(await system.api.as('cy', ['requester'], { tenant: 'careful' }));
    const waiting = await say('a -> b');
    expect(waiting).toMatchObject({ status: 'review', quick_replies: ['cancel'] });
    expect(await say('cancel')).toMatchObject({ plan_id: waiting.plan_id, status: 'cancelled' });
    expect((await read()).messages.map(({ reply }) => reply)).toEqual([
      'A plan was made: Draw a diagram',
      'The plan was cancelled.',
    ]);
  });

  it.concurrent('is paged, searched, and written out with its text as text', async () => {
    const api = await system.api.as('dee', ['requester'], { tenant: 'writers' });
    const [first, second] = [await chat(api, '# [a](b) www.example.com'), await chat(api)];
    const texts = ['```\n# Big <img src=x> [a](b)\r````', '100% plain'];
    for (const text of texts) await first.say(text);
    await second.say('Something else');
    expect(await found(api, 'limit=1')).toEqual([second.session_id, first.session_id]);
    expect([await found(api, 'q=0%25+PLAIN'), await found(api, 'q=_')]).toEqual([[first.session_id], []]);
    expect((await second.read()).title).toBe('Something else');
    const page = await first.read('?limit=1');
    const next = await first.read(`?limit=1&cursor=${page.next_cursor}`);
    expect([page.messages[0].text, next.messages[0].text, next.next_cursor]).toEqual([...texts, null]);

    const html = parse(marked.parse(await first.transcript()), { blockTextElements: {} });
    expect(html.querySelectorAll('h1').map(({ text }) => text)).toEqual(['# [a](b) www.example.com']);
    expect(html.querySelectorAll('a, img')).toEqual([]);
    expect(html.querySelector('code').text).toBe(`${texts[0].replace('\r', '\n')}\n`);
  });
});

import { createHash } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { inline, refusal, stepOf } from '../support/plans.js';
import { useSystem } from '../support/system.js';

const replying = (id, reply, more = {}) => ({
  id,
  tool: 'widgets.reply',
  with: { json: JSON.stringify(reply) },
  ...more,
});
const file = (uri, resource) => ({ type: 'resource', resource: { uri, ...resource } });
const note = file('file:///out/note.txt', { text: 'a note' });

const system = useSystem({
  config: { tenants: { other: {} } },
  capsules: {
    'private.yaml': JSON.stringify({ access: { read: ['hr'] }, steps: [replying('a', { content: [note] })] }),
  },
});
const artifactsOf = (plan) => system.api.all(`/v1/projects/${plan.plan_id}/artifacts?limit=2`);
const download = ({ url }, { key } = system.api) =>
  fetch(system.api.url + url, { headers: { authorization: `Bearer ${key}` } });

it('gives back the very bytes, stores equal ones once, and puts their hash on the chain', async () => {
  const bytes = Buffer.from([0, 255, 128, 10]);
  const image = file('x://a/b%20c.png?v=1', { blob: bytes.toString('base64'), mimeType: 'image/png' });
  const plan = await system.api.launch(
    inline(
      replying('a', { content: [image, note], structuredContent: { ok: true } }),
      replying('b', { content: [image] }),
    ),
  );
  const artifacts = await artifactsOf(plan);
  expect(artifacts.map(({ step_id, name, mime_type, bytes }) => [step_id, name, mime_type, bytes])).toEqual([
    ['main.a', 'b c.png', 'image/png', 4],
    ['main.a', 'note.txt', 'text/plain', 6],
    ['main.b', 'b c.png', 'image/png', 4],
  ]);
  expect(Buffer.from(await (await download(artifacts[2])).arrayBuffer())).toEqual(bytes);
  expect(await system.sql('SELECT FROM project_plan_files WHERE plan_id = $1', [plan.plan_id])).toHaveLength(2);

  const hash = `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
  const event = (await system.api.events(plan)).find(({ id }) => id === stepOf(plan, 'b').result.audit_id);
  expect(event.data.artifacts).toEqual([{ number: 3, name: 'b c.png', hash }]);
  await expect(system.sql("UPDATE project_plan_files SET content = ''")).rejects.toThrow('append-only');
});

it('serves a page only as a download, under a name that is no path and no header', async () => {
  const uri = `x:///${encodeURIComponent('../a\r\nSet-Cookie: b "é".html')}`;
  const page = file(uri, { text: '<script>alert(1)</script>', mimeType: 'text/html; charset=x\r\nA: b' });
  const [artifact] = await artifactsOf(await system.api.launch(inline(replying('a', { content: [page] }))));
  expect([artifact.name, artifact.mime_type]).toEqual(['_a__Set-Cookie_ b "é".html', 'text/html']);
  const { headers } = await download(artifact);
  expect(headers.get('content-disposition')).toMatch(/^attachment; filename=/);
  expect(headers.get('content-security-policy')).toContain('sandbox');
});

it('keeps the file of a step that failed', async () => {
  const content = [{ type: 'text', text: 'see the report' }, note];
  const plan = await system.api.launch(
    inline(
      replying('reported', { isError: true, content }, { on_failure: 'continue' }),
      replying('judged', { content }, { on_failure: 'continue', fail_when: 'true' }),
    ),
  );
  expect((await artifactsOf(plan)).map(({ step_id }) => step_id)).toEqual(['main.reported', 'main.judged']);
});

it('lets no secret into a file', async () => {
  const secret = 'correct-horse-battery';
  const binary = Buffer.concat([Buffer.from([255]), Buffer.from(secret)]).toString('base64');
  const content = [file('x:///a.txt', { text: 'is SECRET.' }), file('x:///b.bin', { blob: 'BINARY' })];
  const json = JSON.stringify({ content, structuredContent: {} })
    .replace('SECRET', '${{ answers.text }}')
    .replace('BINARY', '${{ answers.binary }}');
  const steps = [
    { id: 'a', tool: 'widgets.reply', with: { json } },
    replying('b', { content: [note] }, { sensitive: ['content'] }),
  ];
  const intake_schema = ['text', 'binary'].map((id) => ({ id, type: 'secret' }));
  const plan = await system.api.launch({ definition: { intake_schema, steps }, answers: { text: secret, binary } });
  const artifacts = await artifactsOf(plan);
  expect(artifacts.map(({ name }) => name)).toEqual(['a.txt', 'b.bin.withheld.txt']);
  expect(await (await download(artifacts[0])).text()).toBe('is [secret].');
});

it("has the plan's permissions", async () => {
  const plan = await system.api.launch({ capsule: 'private' });
  const [artifact] = await artifactsOf(plan);
  const [insider, outsider, stranger] = await Promise.all([
    system.api.as('hr', ['requester'], { groups: ['hr'] }),
    system.api.as('sales', ['requester']),
    system.api.as('hr', ['admin'], { tenant: 'other', groups: ['hr'] }),
  ]);
  const replies = await Promise.all([insider, outsider, stranger].map((api) => download(artifact, api)));
  expect(replies.map(({ status }) => status)).toEqual([200, 404, 404]);
  for (const number of ['2', 'x', '99999999999'])
    expect(refusal(await system.api.send('GET', artifact.url.replace(/1$/, number)))).toEqual([404, 'not_found']);
});

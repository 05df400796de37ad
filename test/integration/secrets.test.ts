import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { Client, Connection } from '@temporalio/client';
import { verifyReceipt } from '../../src/audit/verify-receipt.js';
import { Cipher } from '../../src/platform/cipher.js';
import { inline, refusal, step, stepOf } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const random = () => randomBytes(16).toString('hex');
const [FIRST_KEY, SECOND_KEY] = [random(), random()];

const system = useSystem({
  env: { LAUNCHGATE_SECRET_KEY: FIRST_KEY, LAUNCHGATE_LOG_LEVEL: 'debug' },
  config: ({ widgets }) => ({ mcpServers: { keyed: widgets({ env: { TOKEN: '${file:token.txt}' } }) } }),
});

/** With the pg_dump that belongs to the running server, which need not be on the PATH. */
async function dumpDatabase() {
  const [{ setting: folder }] = await system.sql("SELECT setting FROM pg_config WHERE name = 'BINDIR'");
  const program = existsSync(join(folder, 'pg_dump')) ? join(folder, 'pg_dump') : 'pg_dump';
  return execFileSync(program, ['--dbname', system.info.database_url], { encoding: 'utf8', maxBuffer: 2 ** 28 });
}

async function temporalHistory({ run }) {
  const connection = await Connection.connect({ address: system.info.temporal_address });
  try {
    const handle = new Client({ connection }).workflow.getHandle(run.workflow_id);
    await handle.result();
    return JSON.stringify(await handle.fetchHistory()).replace(/"data":"([^"]*)"/g, (_, data) => atob(data));
  } finally {
    await connection.close();
  }
}

const TOKEN_QUESTION = [{ id: 'token', prompt: 'Token?', type: 'secret' }];
const usingToken = (token) => ({
  definition: {
    intake_schema: TOKEN_QUESTION,
    steps: [step('use', 'echo', { token: '${{ answers.token }}' })],
    outputs: { token: '${{ answers.token }}' },
  },
  answers: { token },
});
const reveal = (api, plan, output) => api.act(plan, `secrets/${plan.outputs[output].$secret}/reveal`);

describe('a planted secret', () => {
  const answer = random();
  const half = random();
  // The tool makes it from a harmless argument, so that the request does not hold it.
  const password = half.repeat(2);
  let ana;
  let plan;

  beforeAll(async () => {
    ana = await system.api.as('ana', ['requester']);
    const both = { header: 'Bearer ${{ answers.token }}', password: '${{ steps.make.text }}' };
    const steps = [
      step('make', 'say', { text: half, times: 2 }, { sensitive: ['text'] }),
      step('echo', 'echo', both, { title: 'Repeat them' }),
      step('retried', 'put', { ...both, script: ['error'] }, { retry: { attempts: 2, backoff: '10ms' } }),
      step('judged', 'echo', both, { fail_when: 'has(result.header)', on_failure: 'continue' }),
      step('stuck', 'make', { ...both, script: ['error'] }),
    ];
    const definition = { intake_schema: TOKEN_QUESTION, steps, outputs: { password: '${{ steps.make.text }}' } };
    const request = { prompt: `Use ${answer}`, metadata: { answer }, definition, answers: { token: answer } };
    plan = await ana.ok('POST', '/v1/projects/analyze', request, { 'idempotency-key': 'planted' });
    await system.api.do(plan, 'approve', { digest: plan.digest, comment: `${answer} is the staging token` });
    await system.api.reach(plan, 'needs_attention');
    await system.api.resolve(plan, 'main.stuck', {
      action: 'mark_done',
      output: { password },
      reason: `used ${answer}`,
    });
    plan = await system.api.reach(plan, 'completed');
    await system.api.do(plan, 'undo', { reason: `${password} has leaked` });
    await system.api.do(plan, 'cancel', { reason: `${answer} has not` });
  });

  it('reaches each tool, and is masked in what they repeat', async () => {
    const given = system.calls(plan).filter(({ tool }) => tool !== 'say');
    expect(given.map(({ args }) => [args.header, args.password])).toEqual(
      Array(5).fill([`Bearer ${answer}`, password]),
    );
    expect(stepOf(plan, 'echo').result.payload).toMatchObject({ header: 'Bearer [secret]', password: '[secret]' });
    const errors = (await ana.events(plan)).flatMap(({ data }) => data.error?.message ?? []);
    expect(errors).toEqual(Array(3).fill(expect.stringContaining('"header":"Bearer [secret]","password":"[secret]"')));
  });

  it('is revealed to its requester alone, and that is recorded', async () => {
    expect(refusal(await reveal(system.api, plan, 'password'))).toEqual([403, 'forbidden']);
    const { body, headers } = await reveal(ana, plan, 'password');
    expect([body, headers.get('cache-control')]).toEqual([{ value: password }, 'no-store']);
    expect((await ana.events(plan)).at(-1)).toMatchObject({
      ...{ type: 'secret.revealed', actor: 'ana' },
      data: { output: 'password' },
    });
  });

  it('is not revealed unless it is an output of that very plan', async () => {
    const other = await ana.analyze(inline(step('a', 'make')));
    expect(refusal(await ana.act(plan, `secrets/${plan.answers.token.value.$secret}/reveal`))).toEqual([
      404,
      'not_found',
    ]);
    expect(refusal(await reveal(ana, { ...plan, plan_id: other.plan_id }, 'password'))).toEqual([404, 'not_found']);
  });

  const parts = ['', '/preview', '/events', '/receipt', '/revisions/1', '/revisions/2', '/steps/main.echo'];
  it.each([
    ['a dump of the database', dumpDatabase, 'Bearer [secret]'],
    ['the logs', () => system.log(), 'widgets.echo'],
    ["Temporal's history", () => temporalHistory(plan), 'Repeat them'],
    ['the API', async () => JSON.stringify(await Promise.all(parts.map((part) => ana.read(plan, part)))), '$secret'],
  ])('is nowhere in %s', async (_, read, landmark) => {
    const text = await read();
    expect(text).toContain(landmark);
    const forms = [answer, password, FIRST_KEY, ana.key].flatMap((secret) =>
      ['utf8', 'base64', 'hex'].map((encoding) => Buffer.from(secret).toString(encoding)),
    );
    expect(forms.filter((form) => text.includes(form))).toEqual([]);
  });
});

it('reads a credential from its file when it connects, and stores only its name', async () => {
  const status = async () =>
    (await system.api.all('/v1/servers?wait_s=60')).find(({ name }) => name === 'keyed').status;
  expect(await status()).toBe('missing_credentials');
  const credential = random();
  system.write('token.txt', `${credential}\n`);
  await until('the server', async () => (await status()) === 'available');
  const definition = { tool_preferences: { store: { preferred: 'keyed' } }, steps: [{ id: 'a', tool: 'store.echo' }] };
  const plan = await system.api.launch({ definition });
  expect([plan.status, plan.tool_suggestions[0].credentials]).toEqual(['completed', ['file:token.txt']]);
  expect((await dumpDatabase()) + system.log()).not.toContain(credential);
});

it('changes the secret key with no secret lost and no receipt voided', async () => {
  const token = random();
  const ended = await system.api.launch(usingToken(token));
  const [waiting, unwanted] = await Promise.all([1, 2].map(() => system.api.analyze(usingToken(token))));

  await system.restart({ env: { LAUNCHGATE_SECRET_KEY: SECOND_KEY } });
  const { status, body } = await reveal(system.api, ended, 'token');
  expect([status, body.detail]).toEqual([503, expect.stringContaining('LAUNCHGATE_OLD_SECRET_KEYS')]);
  expect((await system.api.do(unwanted, 'cancel', { reason: token })).status).toBe('cancelled');
  expect((await system.api.events(unwanted)).at(-1).data.reason).toMatch(/withheld/);
  expect(system.cli(['secrets', 'rotate'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('LAUNCHGATE_OLD_SECRET_KEYS'),
  });

  expect(system.cli(['secrets', 'rotate'], { LAUNCHGATE_OLD_SECRET_KEYS: FIRST_KEY }).status).toBe(0);
  expect((await reveal(system.api, ended, 'token')).body).toEqual({ value: token });
  await system.api.run(waiting);
  expect(system.calls(waiting)[0].args.token).toBe(token);

  const keys = await system.api.get('/.well-known/jwks.json');
  for (const plan of [ended, waiting])
    expect((await verifyReceipt(await system.api.read(plan, '/receipt'), keys)).plan_id).toBe(plan.plan_id);
  const ciphertexts = await system.sql(
    'SELECT ciphertext FROM project_plan_secrets UNION SELECT ciphertext FROM signing_keys WHERE ciphertext IS NOT NULL',
  );
  const { currentPrefix } = new Cipher([SECOND_KEY]);
  expect(new Set(ciphertexts.map(({ ciphertext }) => ciphertext.startsWith(currentPrefix)))).toEqual(new Set([true]));
});

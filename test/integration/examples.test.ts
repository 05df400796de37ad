import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { removeDataDir } from '../../src/platform/host/server-folder.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { startGitea } from '../support/gitea.js';
import { startMailpit } from '../support/mailpit.js';
import { stepOf, unique } from '../support/plans.js';
import { query, scratchFolder } from '../support/servers.js';
import { System } from '../support/system.js';

const POSTGRES = JSON.parse(process.env.LAUNCHGATE_TEST_SERVERS).postgres;
const folder = scratchFolder();
const systems = [];
let gitea;
let mailpit;

beforeAll(async () => ([gitea, mailpit] = await Promise.all([startGitea(folder), startMailpit(folder)])));
afterAll(async () => {
  await Promise.all([...systems, gitea, mailpit].map((part) => part?.stop()));
  await removeDataDir(folder);
});

const postgresAs = (parts) => Object.assign(new URL(POSTGRES), parts).href;

/** The service on the example's own launchgate.yaml, with the variables that its README names. */
async function serve(example) {
  const env = {
    ...{ GITEA_URL: gitea.url, GITEA_TOKEN: gitea.token },
    ...{
      POSTGRES_URL: postgresAs({ password: '' }),
      POSTGRES_PASSWORD: decodeURIComponent(new URL(POSTGRES).password),
    },
    ...{ SMTP_HOST: mailpit.settings.host, SMTP_PORT: String(mailpit.settings.port), SMTP_TLS: 'none' },
  };
  const system = new System({ env, configFile: join(PACKAGE_ROOT, 'examples', example, 'launchgate.yaml') });
  systems.push(system);
  return system.start();
}

it.concurrent('new service: a protected repository and a database, made, changed and undone', async () => {
  const system = await serve('new-service');
  const { api } = system;
  const name = unique('billing');
  const [repository, role] = [`/repos/acme/${name}`, `svc_${name.replace('-', '_')}`];
  const fileAt = (path) => gitea.api('GET', `${repository}/raw/${path}`);
  const answers = { name, purpose: 'Sends invoices in € and ${{ plan.id }}' };
  const plan = await api.approve(
    await api.analyze({
      prompt: `Create a new service called ${name}`,
      answers: { purpose: answers.purpose },
      accept_defaults: true,
    }),
  );

  await api.when(plan, (now) => stepOf(now, 'code.first_build').waits_for === 'condition');
  const { commit } = await gitea.api('GET', `${repository}/branches/main`);
  await gitea.api('POST', `${repository}/statuses/${commit.id}`, { context: 'ci', state: 'success' });
  const { status, outputs } = await api.reach(plan);
  expect([status, outputs.repository]).toEqual(['completed', expect.stringContaining(`/acme/${name}`)]);

  expect(await fileAt('README.md')).toContain(`# ${name}\n\n${answers.purpose}\n`);
  const workflow = await fileAt('.github/workflows/ci.yml');
  for (const line of [`name: ${name}\n`, 'PGPASSWORD: ${{ secrets.DATABASE_PASSWORD }}\n'])
    expect(workflow).toContain(line);
  expect((await gitea.send('POST', `${repository}/contents/direct.txt`, { content: '' })).status).toBe(403);
  expect(await gitea.api('GET', `${repository}/actions/secrets`)).toMatchObject([{ name: 'DATABASE_PASSWORD' }]);

  const { value: password } = await api.do(plan, `secrets/${outputs.database_password.$secret}/reveal`);
  const asService = (typed) =>
    query(postgresAs({ username: role, password: typed, pathname: role }), 'CREATE TABLE invoices ()');
  await expect(asService('another')).rejects.toThrow('password authentication failed');
  await asService(password);
  expect(JSON.stringify([await api.read(plan), await api.events(plan)]) + system.log()).not.toContain(password);

  const twin = await api.launch({ capsule: 'new_service', answers, accept_defaults: true });
  expect(stepOf(twin, 'repository.create').result.error.message).toContain('HTTP 409');

  expect((await api.run(await api.do(plan, 'amend', { answers: { reviewers: 2 } }))).status).toBe('completed');
  expect(await gitea.api('GET', `${repository}/branch_protections`)).toMatchObject([{ required_approvals: 2 }]);

  expect((await api.run(await api.do(plan, 'undo'))).status).toBe('undone');
  expect((await gitea.send('GET', repository)).status).toBe(404);
  const left = 'SELECT FROM pg_roles WHERE rolname = $1 UNION SELECT FROM pg_database WHERE datname = $1';
  expect(await query(POSTGRES, left, [role])).toEqual([]);
});

it.concurrent("off-boarding: each revocation is shown, and none is made before the leaver's last day", async () => {
  const { api } = await serve('offboarding');
  const [username, role] = [unique('leaver'), unique('readers')];
  const account = {
    username,
    email: `${username}@example.com`,
    password: unique('password'),
    must_change_password: false,
  };
  await gitea.api('POST', '/admin/users', account);
  for (const name of ['payments', 'on-call']) {
    const team = await gitea.api('POST', '/orgs/acme/teams', { name, permission: 'read', units: ['repo.code'] });
    await gitea.api('PUT', `/teams/${team.id}/members/${username}`);
  }
  await query(POSTGRES, `CREATE ROLE "${role}"; CREATE ROLE "${username}" LOGIN IN ROLE "${role}"`);
  const access = async () => ({
    teams: (await gitea.api('GET', `/users/${username}/orgs`)).length,
    gitea: !(await gitea.api('GET', `/users/${username}`)).prohibit_login,
    ...(
      await query(
        POSTGRES,
        "SELECT rolcanlogin AS postgres, pg_has_role($1, $2, 'member') AS role FROM pg_roles WHERE rolname = $1",
        [username, role],
      )
    )[0],
  });
  const whole = { teams: 1, gitea: true, postgres: true, role: true };
  const people = await api.as('people-team', ['requester'], { groups: ['people'] });
  const request = (days) => {
    const last_day = new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
    return people.analyze({ prompt: `Off-board ${username} on ${last_day}` });
  };

  const early = await request(30);
  const { summary } = await api.preview(early);
  for (const words of ['acme/payments', 'acme/on-call', role]) expect(summary).toContain(words);
  const waiting = await api.when(await api.approve(early), ({ run }) => run.waits_until);
  expect(waiting.steps.filter(({ status }) => status !== 'pending')).toEqual([]);
  expect(await access()).toEqual(whole);

  const plan = await api.run(await request(-1));
  expect([plan.status, await access()]).toEqual([
    'completed',
    { teams: 0, gitea: false, postgres: false, role: false },
  ]);
  await (await api.as('operations', ['operator'], { groups: ['security'] })).do(plan, 'undo');
  expect([(await api.run(await api.read(plan))).status, await access()]).toEqual(['undone', whole]);
});

it.concurrent('weekly report: scheduled, drafted, and sent only once a person has read it', async () => {
  const { api } = await serve('weekly-report');
  await gitea.api('POST', '/orgs/acme/repos', { name: 'shop' });
  await gitea.api('POST', '/repos/acme/shop/issues', { title: 'Totals were <b>rounded</b> twice', closed: true });
  await gitea.api('POST', '/repos/acme/shop/issues', { title: 'Still open' });
  const [schedule] = await api.all('/v1/schedules');
  const clock = new Intl.DateTimeFormat('en-GB', { timeZone: 'Europe/Berlin', weekday: 'short', hour: '2-digit' });
  expect(clock.format(new Date(schedule.next_firings[0]))).toMatch(/^Mon,? 09$/);

  const plan = await api.reach(await api.ok('POST', `/v1/schedules/${schedule.schedule_id}/trigger`));
  const { show } = stepOf(plan, 'delivery.read').question;
  expect(show.text).toBe(
    'Closed issues that changed in the last seven days: 1\n\n- shop: Totals were <b>rounded</b> twice\n',
  );
  expect(await mailpit.inbox('engineering@example.com')).toEqual([]);

  await api.resolve(plan, 'delivery.read', { action: 'continue' });
  await api.reach(plan, 'completed');
  const sent = await mailpit.inbox('engineering@example.com');
  expect(sent.map(({ Subject, Text }) => [Subject, Text.replaceAll('\r', '')])).toEqual([[show.subject, show.text]]);
});

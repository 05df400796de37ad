import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, it } from '@jest/globals';
import { digestOf } from '../../src/domain/digest.js';
import { inline, refusal, statuses, step, stepOf, undoable, unique } from '../support/plans.js';
import { errorOf, runsOn } from '../support/runs.js';
import { useSystem } from '../support/system.js';
import { withTemporal } from '../support/temporal.js';
import { until } from '../support/until.js';

const TALKING_SERVER = fileURLToPath(new URL('../support/talking-server.js', import.meta.url));
const PASSWORD = 'correct horse battery';
const QUEUES = { inside: unique('inside'), frail: unique('frail') };

const notices = [];
const receiver = createServer(async (request, response) => {
  notices.push(await json(request));
  response.writeHead(204).end();
});
afterAll(() => receiver.close().closeAllConnections());

function configWith({ rules = [], runs = {} } = {}) {
  const talking = (more) => ({ command: process.execPath, args: [TALKING_SERVER, system.folder], ...more });
  const hook = {
    url: `http://127.0.0.1:${receiver.address().port}`,
    secret: `whsec_${randomBytes(32).toString('base64')}`,
    events: ['step.waiting'],
  };
  return {
    runs,
    mcpServers: {
      talking: talking({ protocol: '2026-07-28' }),
      older: talking({ protocol: '2025-11-25' }),
      impatient: talking({ protocol: '2025-11-25', env: { PATIENCE_MS: '1000' } }),
      frail: talking({ protocol: '2026-07-28', task_queue: QUEUES.frail }),
      inside: system.widgets({ task_queue: QUEUES.inside }),
      paced: system.widgets({ rate_limit: { calls: 2, per: '1s' } }),
      scarce: system.widgets({ rate_limit: { calls: 1, per: '1h' } }),
    },
    tenants: {
      default: { policy: { rules }, webhooks: { hook } },
      strict: { policy: { self_approval: false, approvals: 2 } },
    },
  };
}

const system = useSystem({
  config: async () => {
    await once(receiver.listen(0, '127.0.0.1'), 'listening');
    return configWith();
  },
});
const { start, launch, gate, called, trail, whenStep, eventsOf, changesOf, undo, expectBooksToBalance } =
  runsOn(system);

const resolve = (plan, id, body, api = system.api) => api.act(plan, `steps/main.${id}/resolve`, body);
const decide = async (plan, id, body) => system.api.reach(await system.api.resolve(plan, `main.${id}`, body));
const agree = (plan, id = 'read') => decide(plan, id, { action: 'continue' });
const confirm = (show?, more = {}) => ({ id: 'read', confirm: { prompt: 'Send this?', show }, ...more });
const withPassword = (...steps) => ({
  definition: { intake_schema: [{ id: 'password', type: 'secret' }], steps },
  answers: { password: PASSWORD },
});
const on = (server, each) => ({ ...each, tool: each.tool.replace('widgets', server) });
const deploy = (server, more = {}) => ({ id: 'go', tool: `${server}.deploy`, with: { name: 'shop' }, ...more });
const timerCount = (plan) =>
  withTemporal(system, async (client) => {
    const { events } = await client.workflow.getHandle(plan.run.workflow_id).fetchHistory();
    return events.filter((event) => event.timerFiredEventAttributes).length;
  });
const workflowEnd = (plan) =>
  withTemporal(system, (client) => client.workflow.getHandle(plan.run.workflow_id).result());
const startAt = async (not_before, tool = 'make') =>
  system.api.approve(await system.api.analyze({ definition: { not_before, steps: [step('a', tool)] } }));

describe('steps that wait', () => {
  // These two spend their time waiting for Temporal to notice a worker's absence, so they come first.
  it.concurrent(
    'a task queue: its calls wait for its worker, can be cancelled, and are made nowhere else',
    async () => {
      const serve = () => system.startWorker({}, ['--task-queue', QUEUES.inside, '--task-queue', unique('other')]);
      const name = unique('w');
      const reconcile = { tool: 'inside.look', with: { name }, done_when: 'result.exists' };
      const crashing = step('b', 'make', { name, script: ['crash'] }, { reconcile });
      const inside = on('inside', step('a', 'make', {}, { undo: { tool: 'inside.drop', with: { name: 'gone' } } }));
      const first = await serve();
      const draft = await until('its tools to be published', async () => {
        const plan = await system.api.analyze(inline(inside, on('inside', crashing)));
        return plan.problems.length === 0 && plan;
      });
      const other = await system.api.analyze(inline(inside, step('free', 'make', {}, { needs: [] })));
      await first.stop();

      const waitsForWorker = async (plan) =>
        system.api.when(await system.api.approve(plan), (now) => stepOf(now, 'a').waits_for === 'worker');
      const [plan, dropped] = await Promise.all([draft, other].map(waitsForWorker));
      expect(stepOf(plan, 'a')).toMatchObject({ status: 'pending', attempts: 0, task_queue: QUEUES.inside });
      expect(statuses((await system.api.do(dropped, 'cancel')).steps)).toEqual({ a: 'cancelled', free: 'completed' });
      expect(system.calls(plan)).toEqual([]);

      const worker = await serve();
      await system.api.reach(plan, 'completed');
      expect((await undo(plan)).status).toBe('undone');
      expect(system.calls(plan).map(({ tool }) => tool)).toEqual(['make', 'make', 'look', 'drop']);
      expect(worker.output.match(/call started/g)).toHaveLength(4);
      expect([await workflowEnd(dropped), called(dropped)]).toEqual(['cancelled', ['free']]);
      await worker.stop();
    },
  );

  it.concurrent(
    'input: an answer reaches the worker that asked, and a call is not repeated when that ends',
    async () => {
      const serve = () => system.startWorker({}, ['--task-queue', QUEUES.frail]);
      const asked = () =>
        until('its tools to be published', async () => {
          const plan = await system.api.analyze(inline(deploy('frail')));
          return plan.problems.length === 0 && system.api.run(plan);
        });
      const [leaving, stopped] = await Promise.all([serve(), asked()]);
      expect((await decide(await asked(), 'go', { action: 'continue', output: { region: 'us' } })).status).toBe(
        'completed',
      );
      expect(await leaving.stop()).toBe(0);
      expect(errorOf(await system.api.read(stopped), 'go').message).toContain('its worker was stopped');

      const [dying, killed] = await Promise.all([serve(), asked()]);
      await dying.stop('SIGKILL');
      await system.api.resolve(killed, 'main.go', { action: 'continue', output: { region: 'eu' } });
      const next = await serve();
      for (const plan of [stopped, killed]) {
        expect(stepOf(await whenStep(plan, 'go', 'unknown'), 'go').attempts).toBe(1);
        expect(system.calls(plan)).toEqual([]);
      }
      await next.stop();
    },
  );

  it.concurrent("a data folder's queue: a plan stays with it, whichever API approves or undoes it", async () => {
    const repository = unique('repository');
    const scaffold = {
      id: 'a',
      tool: 'git.scaffold',
      with: { repository, message: 'Begin', files: [{ path: 'README.md', content: 'Hello' }] },
      undo: { tool: 'git.delete_repository', with: { repository } },
    };
    const [plan, neighbour] = await Promise.all([system.api.analyze(inline(scaffold)), system.startNeighbour()]);
    try {
      const { path } = stepOf(await neighbour.api.run(plan), 'a').result.payload;
      expect([path.startsWith(system.path('data')), existsSync(path)]).toEqual([true, true]);
      const undone = await neighbour.api.run(await neighbour.api.do(plan, 'undo'));
      expect([undone.status, existsSync(path)]).toEqual(['undone', false]);
    } finally {
      await neighbour.stop();
    }
  });

  it.concurrent('confirm: shows earlier results with no secret, tells a webhook, and takes an approver', async () => {
    const show = { text: '${{ steps.draft.text }}', login: 'root:${{ answers.password }}' };
    const plan = await system.api.launch(
      withPassword(step('draft', 'say', { text: 'the report' }), confirm(show), step('send', 'make')),
    );
    const { hash, ...question } = stepOf(plan, 'read').question;
    expect([plan.status, statuses(plan.steps).read, called(plan)]).toEqual(['needs_attention', 'waiting', ['draft']]);
    expect(question).toEqual({
      kind: 'confirm',
      prompt: 'Send this?',
      show: { text: 'the report', login: 'root:[secret]' },
    });
    expect((await eventsOf(plan, 'step.waiting')).map(({ data }) => data.question_hash)).toEqual([digestOf(question)]);
    const notice = await until('the webhook', () => notices.find(({ data }) => data.plan_id === plan.plan_id));
    expect(notice).toMatchObject({ type: 'step.waiting', data: { step_id: 'main.read', kind: 'confirm' } });

    const [operator, approver] = await Promise.all([
      system.api.as('olga', ['operator']),
      system.api.as('ana', ['approver']),
    ]);
    expect(refusal(await resolve(plan, 'read', { action: 'continue' }, operator))).toEqual([403, 'forbidden']);
    expect(refusal(await resolve(plan, 'read', { action: 'skip' }))).toEqual([409, 'invalid_state']);
    expect(refusal(await resolve(plan, 'read', { action: 'continue', question_hash: 'other' }))).toEqual([
      409,
      'invalid_state',
    ]);
    await approver.resolve(plan, 'main.read', { action: 'continue', question_hash: hash });
    const done = await system.api.reach(plan, 'completed');
    expect([stepOf(done, 'read').result.payload.confirmed_by, done.budget.spent.calls]).toEqual(['ana', 2]);
  });

  it.concurrent('confirm: a refusal ends or rolls back the run, and so does a cancel', async () => {
    const waiting = (more?) => launch(undoable('a'), confirm(undefined, more), step('send', 'make'));
    const [refused, rolled, cancelled] = await Promise.all([waiting(), waiting({ on_failure: 'undo' }), waiting()]);
    const failed = await decide(refused, 'read', { action: 'fail' });
    expect([failed.status, errorOf(failed, 'read').code, called(failed)]).toEqual(['failed', 'not_confirmed', ['a']]);
    expect([(await decide(rolled, 'read', { action: 'fail' })).status, called(rolled)]).toEqual([
      'undone',
      ['a', 'a@1'],
    ]);
    const ended = await system.api.do(cancelled, 'cancel');
    expect(statuses(ended.steps)).toEqual({ a: 'completed', read: 'cancelled', send: 'cancelled' });
    expect(refusal(await resolve(ended, 'read', { action: 'continue' }))).toEqual([409, 'invalid_state']);
  });

  it.concurrent('confirm: one that cannot be shown cannot be passed by an operator', async () => {
    const plan = await launch(step('draft', 'echo'), confirm('${{ steps.draft.missing }}'), step('send', 'make'));
    expect(errorOf(plan, 'read').code).toBe('expression_error');
    for (const action of ['skip', 'mark_done', 'continue'])
      expect(refusal(await resolve(plan, 'read', { action }))).toEqual([409, 'invalid_state']);
  });

  it.concurrent('confirm: an amendment asks again only if what is shown has changed', async () => {
    const definition = {
      intake_schema: [{ id: 'text' }, { id: 'style' }],
      steps: [
        step('draft', 'echo', { text: '${{ answers.text }}', style: '${{ answers.style }}' }),
        confirm('${{ steps.draft.text }}'),
        step('send', 'make', { name: '${{ steps.draft.text }}' }),
      ],
    };
    const plan = await agree(await system.api.launch({ definition, answers: { text: 'one', style: 'plain' } }));
    const amended = async (answers) => system.api.run(await system.api.do(plan, 'amend', { answers }));
    expect((await amended({ style: 'bold' })).status).toBe('completed');
    const sent = () => trail(plan).filter((call) => call.startsWith('make'));

    expect(stepOf(await amended({ text: 'two' }), 'read')).toMatchObject({
      status: 'waiting',
      question: { show: 'two' },
    });
    expect(sent()).toEqual(['make one']);
    expect([(await agree(plan)).status, sent()]).toEqual(['completed', ['make one', 'make two']]);
  });

  it.concurrent('confirm and input: policy says who may agree, and how many must answer for a write', async () => {
    const [rita, ana, ben] = await Promise.all(
      ['rita', 'ana', 'ben'].map((name) => system.api.as(name, ['requester', 'approver'], { tenant: 'strict' })),
    );
    const plan = await ben.run(await ana.approve(await rita.analyze(inline(confirm(), deploy('talking')))));
    expect(refusal(await resolve(plan, 'read', { action: 'continue' }, rita))).toEqual([403, 'self_approval']);
    await ana.resolve(plan, 'main.read', { action: 'continue' });
    await ana.when(plan, (now) => stepOf(now, 'go').status === 'waiting');
    const answer = { action: 'continue', output: { region: 'eu' } };
    expect(stepOf(await ana.resolve(plan, 'main.go', answer), 'go')).toMatchObject({
      status: 'waiting',
      resolve_votes: ['ana'],
    });
    await ben.resolve(plan, 'main.go', answer);
    expect(stepOf(await ben.reach(plan, 'completed'), 'go').result.payload).toEqual({ region: 'eu' });
  });

  const poll = (name, more = {}) =>
    step('wait', 'look', { name }, { until: { when: 'result.exists', every: '500ms', within: '5m', ...more } });

  it.concurrent('until: polls on timers, and records and counts each call', async () => {
    const name = unique('w');
    const plan = await start(poll(name), step('after', 'make'));
    await system.untilCalls(plan, 2);
    await system.api.when(plan, (now) => stepOf(now, 'wait').waits_for === 'condition');
    await launch(step('other', 'make', { name }));
    const done = await system.api.reach(plan, 'completed');
    const polls = called(plan).length - 1;
    expect(stepOf(done, 'wait')).toMatchObject({ attempts: polls, result: { payload: { exists: true } } });
    expect([done.budget.spent.calls, (await eventsOf(plan, 'step.polled')).length]).toEqual([polls + 1, polls - 1]);
    expect(await timerCount(plan)).toBeGreaterThan(0);
  });

  it.concurrent('until: fails at `within` with the last result, stops at the budget, and only reads', async () => {
    const expired = await launch(poll('never', { every: '1h', within: '300ms' }));
    expect([errorOf(expired, 'wait'), called(expired)]).toEqual([
      { code: 'until_expired', message: expect.stringMatching(/within 300ms.*"exists":false/) },
      ['wait', 'wait'],
    ]);
    const spent = await system.api.launch({ ...inline(poll('never', { every: '50ms' })), budget: { calls: 3 } });
    expect([errorOf(spent, 'wait').code, called(spent).length]).toEqual(['budget_exceeded', 3]);
    const writing = await system.api.analyze(inline({ ...poll('w'), tool: 'widgets.put' }));
    expect(writing.problems.map(({ code }) => code)).toEqual(['until_not_read_only']);
  });

  it.concurrent('until: an amendment waits again once a call before it changes', async () => {
    const [name, setting] = [unique('w'), step('set', 'put', { name: '${{ answers.size }}' })];
    const definition = { intake_schema: [{ id: 'size' }], steps: [step('a', 'make', { name }), setting, poll(name)] };
    const plan = await system.api.launch({ definition, answers: { size: 'small' } });
    const amended = await system.api.do(plan, 'amend', { answers: { size: 'large' } });
    expect(await changesOf(amended)).toMatchObject({ keep: ['main.a'], run: ['main.set', 'main.wait'] });
    expect(called(await system.api.run(amended))).toEqual(['a', 'set', 'wait', 'set', 'wait']);
  });

  it.concurrent(
    'not_before: holds a module and what depends on it, says until when, and can be cancelled',
    async () => {
      const modules = [
        { id: 'now', steps: [step('a', 'make')] },
        { id: 'last_day', not_before: '${{ answers.day }}', steps: [] },
        { id: 'revoke', depends_on: ['last_day'], steps: [step('b', 'drop')] },
      ];
      const definition = { intake_schema: [{ id: 'day', type: 'date' }], modules };
      const draft = await system.api.analyze({ definition, answers: { day: '1 March 2999' } });
      expect((await system.api.preview(draft)).summary).toContain('starts no earlier than 2999-03-01T00:00:00.000Z');
      const plan = await whenStep(await system.api.approve(draft), 'now.a', 'completed');
      expect([plan.status, plan.run.waits_until]).toEqual(['executing', '2999-03-01T00:00:00.000Z']);
      expect(stepOf(plan, 'revoke.b')).toMatchObject({ status: 'pending', waits_for: 'time' });
      const ended = await system.api.do(plan, 'cancel');
      expect([ended.run.waits_until, await workflowEnd(plan), called(plan)]).toEqual([null, 'cancelled', ['now.a']]);
    },
  );

  it.concurrent('until and not_before: both go on in a workflow that has continued as new', async () => {
    const name = unique('w');
    const modules = [
      { id: 'now', steps: [poll(name)] },
      { id: 'later', not_before: '2999-01-01', steps: [step('b', 'make')] },
    ];
    const plan = await system.api.approve(await system.api.analyze({ definition: { modules } }));
    await system.untilCalls(plan, 1);
    await withTemporal(system, async (client) => {
      const workflow = client.workflow.getHandle(plan.run.workflow_id);
      // A history is cut by its size too, which is quicker to reach than its length.
      for (let megabytes = 0; megabytes < 5; megabytes++) await workflow.signal('look_again', 'x'.repeat(1_000_000));
      const hasContinued = async () => {
        const { runId, raw } = await workflow.describe();
        return runId !== raw.workflowExecutionInfo.firstRunId;
      };
      await until('it to continue as new', hasContinued);
      await launch(step('other', 'make', { name }));
      await whenStep(plan, 'now.wait', 'completed');
      const isLong = (event) => event.timerStartedEventAttributes?.startToFireTimeout.seconds > 86_400;
      await until('the timer of not_before', async () => (await workflow.fetchHistory()).events.some(isLong));
    });
    expect(stepOf(await system.api.do(plan, 'cancel'), 'later.b')).toMatchObject({ status: 'cancelled', attempts: 0 });
  });

  it.concurrent('a rate limit: calls wait, at no attempt, and a long wait holds up no other server', async () => {
    const many = (server, count) => on(server, step('each', 'echo', {}, { for_each: [...Array(count).keys()] }));
    const paced = await launch(many('paced', 5));
    expect(paced.steps.map(({ status, attempts }) => [status, attempts])).toEqual(Array(5).fill(['completed', 1]));
    const starts = (await eventsOf(paced, 'step.started')).map(({ at }) => Date.parse(at));
    expect(starts[4] - starts[0]).toBeGreaterThan(1000);

    const plan = await start(many('scarce', 20), step('free', 'make', {}, { needs: [] }));
    const waiting = ({ steps }) => steps.filter((each) => each.waits_for === 'rate_limit' && each.attempts === 0);
    await system.api.when(plan, (now) => waiting(now).length === 19 && stepOf(now, 'free').status === 'completed');
    await system.api.do(plan, 'cancel');
    expect((await system.api.reach(plan, 'cancelled')).budget.spent.calls).toBe(2);

    const name = unique('w');
    const reconcile = { tool: 'scarce.look', with: { name }, done_when: 'result.exists' };
    const looking = await start(on('paced', step('a', 'make', { name, script: ['crash'] }, { reconcile })));
    await system.api.when(looking, (now) => stepOf(now, 'a').waits_for === 'rate_limit');
    expect(called(looking)).toEqual(['a']);
  });

  it.concurrent('progress: a masked tail is shown on the step and in the stream, and stays off the chain', async () => {
    const lines = [...Array.from({ length: 150 }, (_, at) => `line ${at}`), 'login\nas ${{ answers.password }}\n'];
    const [hold, build] = [gate(), { id: 'build', tool: 'talking.build' }];
    const plan = await system.api.approve(await system.api.analyze(withPassword({ ...build, with: { lines, hold } })));
    const stream = await fetch(`${system.api.url}/v1/projects/${plan.plan_id}/events?progress=true`, {
      headers: { authorization: `Bearer ${system.api.key}`, accept: 'text/event-stream' },
    });
    let streamed = '';
    for await (const text of stream.body.pipeThrough(new TextDecoderStream()))
      if ((streamed += text).includes('as [secret]')) break;
    expect(streamed).toMatch(/\n\nevent: step.progress\ndata: \{"step_id":"main.build"/);
    const { progress } = stepOf(await system.api.read(plan), 'build');
    expect(progress).toMatchObject({ progress: 151, total: 151, line_count: 152 });
    expect([progress.lines.length, ...progress.lines.slice(-3)]).toEqual([100, 'line 149', 'login', 'as [secret]']);

    const secretive = await start({ ...build, with: { lines: ['made-by-the-build'], hold }, sensitive: ['token'] });
    const running = await system.api.when(secretive, (now) => stepOf(now, 'build').progress);
    expect(stepOf(running, 'build').progress).toMatchObject({ progress: 1, lines: [] });
    system.write(hold);
    await Promise.all([plan, secretive].map((each) => system.api.reach(each, 'completed')));
    expect((await system.api.read(plan, '/steps/main.build')).progress).toEqual(progress);
    expect(JSON.stringify(await system.api.events(plan))).not.toContain('line 149');
  });

  it.concurrent('a tool is told the id of the event that recorded its start', async () => {
    const plan = await launch(step('a', 'make'));
    const [[started], [completed]] = await Promise.all(
      ['step.started', 'step.completed'].map((type) => eventsOf(plan, type)),
    );
    expect([system.calls(plan)[0].meta['launchgate/audit_id'], completed.data.started_event]).toEqual([
      started.id,
      started.id,
    ]);
    expect(stepOf(plan, 'a').result).toMatchObject({ audit_id: completed.id, call_audit_id: started.id });
  });

  it.concurrent.each(['talking', 'older'])(
    'input from %s: a person answers, however long past the timeout',
    async (server) => {
      const plan = await system.api.launch(withPassword(deploy(server, { timeout: '3s' })));
      expect([plan.status, stepOf(plan, 'go').status]).toEqual(['needs_attention', 'waiting']);
      expect(stepOf(plan, 'go').question).toMatchObject({
        kind: 'input',
        prompt: 'Where should shop go?',
        schema: { required: ['region'] },
      });
      for (const output of [
        undefined,
        'eu',
        { region: 'mars' },
        { region: 'eu', nots: '' },
        { region: 'eu', note: PASSWORD },
      ])
        expect(refusal(await resolve(plan, 'go', { action: 'continue', output }))).toEqual([422, 'invalid_answers']);
      expect(refusal(await system.api.act(plan, 'amend'))).toEqual([409, 'invalid_state']);

      await until('its timeout to pass', () => Date.now() > Date.parse(stepOf(plan, 'go').started_at) + 3500);
      const done = await decide(plan, 'go', { action: 'continue', output: { region: 'eu' } });
      expect(stepOf(done, 'go')).toMatchObject({
        status: 'completed',
        attempts: 1,
        result: { payload: { region: 'eu' } },
      });
      expect((await eventsOf(plan, 'step.resolved'))[0].data.input).toEqual({ region: 'eu' });
    },
  );

  it.concurrent('input: `respond` answers with no person, and an amendment of it runs the step again', async () => {
    const responding = (region) =>
      withPassword(deploy('talking', { respond: { region, note: '${{ answers.password }}', later: 1 } }));
    const plan = await system.api.launch(responding('eu'));
    const amended = await system.api.run(
      await system.api.do(plan, 'amend', { definition: responding('us').definition }),
    );
    expect([amended.status, system.calls(plan).map(({ args }) => args)]).toEqual([
      'completed',
      ['eu', 'us'].map((region) => ({ region, note: PASSWORD })),
    ]);
    expect(await eventsOf(plan, 'step.responded')).toHaveLength(2);
    expect(errorOf(await system.api.launch(responding('mars')), 'go')).toEqual({
      code: 'input_refused',
      message: expect.stringContaining('"region" must be equal to one of the allowed values'),
    });
  });

  it.concurrent('input: a tool that got none does not complete its step', async () => {
    const [declined, cancelled] = await Promise.all([1, 2].map(() => launch(deploy('talking'), step('after', 'make'))));
    await Promise.all([
      system.api.resolve(declined, 'main.go', { action: 'fail' }),
      system.api.do(cancelled, 'cancel'),
    ]);
    for (const [plan, status] of [
      [declined, 'failed'],
      [cancelled, 'cancelled'],
    ]) {
      expect([errorOf(await system.api.reach(plan, status), 'go').code, system.calls(plan)]).toEqual([
        'input_refused',
        [],
      ]);
    }
    const givenUp = await whenStep(await start(deploy('impatient')), 'go', 'failed');
    expect([errorOf(givenUp, 'go').code, (await eventsOf(givenUp, 'step.question_withdrawn')).length]).toEqual([
      'tool_error',
      1,
    ]);
  });
});

describe('after a restart with other settings', () => {
  it('a time still comes, a confirm expires, and `resume` and a module whose time has come ask the policy of today', async () => {
    const interrupted = await launch(confirm(), step('b', 'poke'));
    await withTemporal(system, (client) => client.workflow.getHandle(interrupted.run.workflow_id).terminate());
    await system.api.when(interrupted, ({ run }) => run.state === 'interrupted');
    const distant = await startAt('2999-01-01', 'poke');
    const soon = new Date(Date.now() + 4000);
    const timed = await startAt(soon.toISOString());

    const rules = [{ when: "steps.exists(s, s.tool == 'widgets.poke')", then: 'deny', reason: 'No poking' }];
    await system.restart({ config: configWith({ rules, runs: { attention_within: '1s' } }) });
    const refused = await system.api.act(interrupted, 'resume');
    expect([...refusal(refused), refused.body.detail]).toEqual([
      403,
      'policy_denied',
      expect.stringContaining('No poking'),
    ]);
    expect((await system.api.read(interrupted)).run.state).toBe('interrupted');

    await system.sql(
      `WITH due AS (UPDATE project_plan_tasks SET not_before = now() WHERE plan_id = $1)
       UPDATE project_plan_runs SET wakes = wakes + 1 WHERE plan_id = $1`,
      [distant.plan_id],
    );
    expect(errorOf(await whenStep(distant, 'a', 'failed'), 'a').code).toBe('policy_denied');

    const expired = await system.api.reach(await start(confirm(), step('send', 'make')), 'failed');
    expect([statuses(expired.steps), called(expired)]).toEqual([{ read: 'cancelled', send: 'cancelled' }, []]);
    await system.api.reach(timed, 'completed');
    expect(system.calls(timed).map(({ at }) => at >= soon.getTime())).toEqual([true]);
    await expectBooksToBalance();
  });
});

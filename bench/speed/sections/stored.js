import { Client } from '../../stack/client.js';
import { figure, percentile, printTable, verdict } from '../figures.js';
import { interleave } from '../interleave.js';
import { CAPSULES, RARE, requestFor, storePlans } from '../stored-plans.js';
import { onWorkbench } from '../workbench.js';

const SIZES = [10_000, 100_000];
const TARGET = { ratio: 1.5, ms: 50 };

async function clientOf({ client }, subject, roles) {
  const { key } = await client.ok('POST', '/v1/keys', { subject, roles });
  return new Client(client.url, key);
}

/** `count` is how many items the answer must have; by default, any but none. */
const lister = (client, path, count) => async () => {
  const { items } = await client.ok('GET', path);
  if (count === undefined ? items.length === 0 : items.length !== count)
    throw new Error(`${path} gave ${items.length} items`);
};

/** By their labels: the requests that have a target, and the other ones that search a large table. */
export async function requestsOn(bench) {
  const { client: admin, database } = bench;
  const requester = await clientOf(bench, 'person-7', ['requester']);
  const newcomer = await clientOf(bench, 'newcomer', ['requester']);
  const operator = await clientOf(bench, 'operator', ['operator']);
  const { rows: plans } = await database.query('SELECT id, created_at, trace_id FROM project_plans ORDER BY 2');
  const deep = plans[Math.floor(plans.length / 10)];
  const cursor = Buffer.from(JSON.stringify([deep.created_at, deep.id])).toString('base64url');
  const any = () => plans[Math.floor(Math.random() * plans.length)];
  const list = (query, count, client = admin) => lister(client, `/v1/projects?${query}`, count);
  const audit = (query, count) => lister(admin, `/v1/audit?order=newest&${query}`, count);

  const targeted = {
    'read any plan': () => admin.read({ plan_id: any().id }),
    analyze: () => requester.analyze(requestFor('deploy')),
    'analyze, a restricted capsule that is new to the requester': () => newcomer.analyze(requestFor('payroll')),
    'list, no filter': list(''),
    'list, a cursor 90% down': list(`cursor=${cursor}`),
    'list, a common status': list('status=completed'),
    'list, a rare status': list(`status=${RARE.status}`, RARE.count),
    'list, a common capsule': list('capsule=deploy'),
    'list, a rare capsule': list(`capsule=${RARE.capsule}`, RARE.count),
    'list, a common requester': list('requester=person-7'),
    'list, a rare requester': list(`requester=${RARE.requester}`, RARE.count),
    'list, `q` in every plan': list('q=service'),
    'list, `q` in 2% of plans': list('q=team-7-ops'),
    'list, `q` in 10 plans': list(`q=${RARE.word}`, RARE.count),
    'list, `q` in no plan': list('q=xylophone', 0),
    'list as a requester, no filter': list('', undefined, requester),
    'list as a requester, own in a status': list('requester=person-7&status=completed', undefined, requester),
    'list as a requester, 25 of a restricted capsule': list('capsule=payroll&limit=25', undefined, requester),
    'list as a requester, `q` in 10 plans': list(`q=${RARE.word}`, RARE.count, requester),
  };
  const others = {
    'inbox of an admin': lister(admin, '/v1/inbox'),
    'inbox of an operator, empty': lister(operator, '/v1/inbox', 0),
    'audit, no filter': audit(''),
    'audit, a trace': () => audit(`trace_id=${any().trace_id}`)(),
    'audit, a plan': () => audit(`plan_id=${any().id}`)(),
    'audit, a rare type': audit('type=plan.cancelled', RARE.count),
    'audit, a rare actor': audit(`actor=${RARE.requester}`),
    'audit, a kind of decision that none has': audit('kind=budget', 0),
    'memory, a kind that none has': lister(admin, '/v1/memory?kind=note', 0),
    'memory, a search with common words': lister(admin, '/v1/memory?q=deploy+the+billing+service'),
    'sessions of everyone': lister(admin, '/v1/sessions'),
    'sessions of one person, a word in none': lister(requester, '/v1/sessions?q=xylophone', 0),
  };
  return { targeted, others };
}

/** Two stacks run side by side, one of each size, and each request goes to both in turn. */
export async function storedPlans({ rounds = 200, scale }) {
  const sizes = SIZES.map((size) => Math.max(100, Math.round(size * scale)));
  const withPlans = (count, work) =>
    onWorkbench({ capsules: CAPSULES }, async (bench) => {
      await storePlans(bench, count);
      return work(await requestsOn(bench));
    });

  const head = ['request', ...sizes.map((size) => `p95 ms, ${figure(size)} plans`), 'ratio'];
  await withPlans(sizes[1], (large) =>
    withPlans(sizes[0], async (small) => {
      const [targeted, others] = [[], []];
      for (const label of Object.keys(small.targeted)) {
        const { cells, isMet } = await compare(small.targeted[label], large.targeted[label], rounds);
        targeted.push([label, ...cells, verdict(isMet)]);
      }
      printTable([...head, `under ${TARGET.ratio} and ${TARGET.ms} ms`], targeted);
      for (const label of Object.keys(small.others)) {
        const { cells } = await compare(small.others[label], large.others[label], Math.ceil(rounds / 4));
        others.push([label, ...cells]);
      }
      printTable(head, others);
    }),
  );
}

async function compare(small, large, rounds) {
  const samples = await interleave({ small, large }, { warmUps: 10, rounds, settleMs: 0 }, async (request) => {
    const begun = performance.now();
    await request();
    return performance.now() - begun;
  });
  const [before, after] = [percentile(samples.small, 0.95), percentile(samples.large, 0.95)];
  return {
    cells: [figure(before, 1), figure(after, 1), figure(after / before, 2)],
    isMet: after / before < TARGET.ratio && after < TARGET.ms,
  };
}

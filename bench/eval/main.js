// npm run eval [-- --set tuning] [-- --no-scale] [-- --config FILE]. With --config, the `llm` of that file is scored.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';
import { readJobs } from './jobs.js';
import { readRequests } from './labels.js';
import { judge, totals } from './score.js';
import { withService } from './service.js';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const { values: flags } = parseArgs({
  options: {
    set: { type: 'string', multiple: true, default: ['held-out'] },
    config: { type: 'string' },
    'no-scale': { type: 'boolean' },
  },
});
const operators = readdirSync(here('capsules')).map((name) => parse(readFileSync(here(`capsules/${name}`), 'utf8')));
const builtIn = readdirSync(here('../../capsules')).filter((name) => /(?<!\.test)\.yaml$/.test(name));
const llm = flags.config && parse(readFileSync(flags.config, 'utf8')).llm;
if (flags.config && !llm) throw new Error(`${flags.config} has no "llm"`);
if (llm?.prompts) llm.prompts = resolve(dirname(flags.config), llm.prompts);

const standIn = (...tools) => ({ command: process.execPath, args: [here('stand-in.js'), ...tools] });
const workplace = { forge: standIn('check', 'check_account'), mail: standIn('check') };

/** The plans by prompt, and the median and 95th percentile of the time that it took. */
async function analyzeAll(analyze) {
  const prompts = flags.set.flatMap((set) => readRequests(set)).map(({ prompt }) => prompt);
  // The first requests build the indexes and connect to the servers.
  for (const prompt of ['Create a WordPress site', 'zzz']) await analyze({ prompt });
  const [plans, times] = [new Map(), []];
  for (const prompt of prompts) {
    const begun = performance.now();
    plans.set(prompt, await analyze({ prompt }));
    times.push(performance.now() - begun);
  }
  times.sort((left, right) => left - right);
  return { plans, median: times[Math.floor(times.length / 2)], p95: times[Math.ceil(times.length * 0.95) - 1] };
}

/** The evaluation's capsules under other ids and keywords until there are 500, beside 2,000 tools on 10 servers. */
function largeCatalog(folder) {
  mkdirSync(join(folder, 'more'));
  for (let at = builtIn.length + operators.length; at < 500; at++) {
    const { description, ...capsule } = operators[at % operators.length];
    const other = {
      ...capsule,
      description,
      id: `other_${at}`,
      title: `Job ${at}`,
      keywords: [`topic${at}`],
      examples: [],
    };
    writeFileSync(join(folder, 'more', `${other.id}.json`), JSON.stringify(other));
  }
  const servers = Array.from({ length: 10 }, (_, at) => [
    `many${at}`,
    { command: process.execPath, args: [here('many-tools.js'), '200'] },
  ]);
  return { capsules: [here('capsules'), 'more'], mcpServers: { ...workplace, ...Object.fromEntries(servers) } };
}

function report(set, requests, plans) {
  const verdicts = requests.map((request) => judge(request, plans.get(request.prompt)));
  // Only the tuning set shows its misses, so that the others stay unseen.
  for (const [at, { isRight, missed, wrong, kept }] of set === 'tuning' ? verdicts.entries() : []) {
    if (isRight && missed.length + wrong.length + kept.length === 0) continue;
    const { prompt, capsule } = requests[at];
    console.log(
      `${prompt}\n  ${isRight ? JSON.stringify({ missed, wrong, kept }) : `${plans.get(prompt).capsule}, not ${capsule}`}`,
    );
  }
  console.log(`${requests.length} ${set} requests (model-labelled), planned by ${llm ? llm.model : 'rules'}`);
  print(totals(verdicts));
}

function print(rows) {
  for (const [measure, part, whole, { least, under }] of rows.filter(([, , whole]) => whole > 0)) {
    const percent = (100 * part) / whole;
    const isMet = least ? percent >= least : percent < under;
    const target =
      (least ?? under) && `target ${least ? `${least}% or more` : `under ${under}%`}: ${isMet ? 'met' : 'MISSED'}`;
    console.log(
      `  ${measure.padEnd(32)}${`${part} of ${whole}`.padStart(12)}${percent.toFixed(1).padStart(7)}%  ${target ?? ''}`,
    );
  }
}

const timing = ({ median, p95 }) => `median ${median.toFixed(0)} ms, p95 ${p95.toFixed(0)} ms`;

async function evaluate(title, capsules, absent) {
  console.log(`\n${title}`);
  const run = await withService(() => ({ capsules, llm, mcpServers: workplace }), analyzeAll);
  for (const set of flags.set) report(set, readRequests(set, absent), run.plans);
  console.log(`analyze with this catalog: ${timing(run)}`);
  const fallbacks = [...run.plans.values()].filter(({ origin }) => origin.fallback_reason);
  if (llm) console.log(`the model failed, and rules answered, ${fallbacks.length} times`);
  return run;
}

/** Each request names its capsule, so only the answers are in question. */
async function evaluateUnseenJobs() {
  const [jobs, requests] = [readJobs('held-out'), readRequests('jobs/held-out')];
  console.log(`\n${jobs.length} capsules that nothing was fitted to`);
  const configure = (folder) => {
    mkdirSync(join(folder, 'jobs'));
    for (const job of jobs) writeFileSync(join(folder, 'jobs', `${job.id}.json`), JSON.stringify(job));
    return { capsules: ['jobs'] };
  };
  const verdicts = await withService(configure, async (analyze) => {
    const judged = [];
    for (const request of requests)
      judged.push(judge(request, await analyze({ prompt: request.prompt, capsule: request.capsule })));
    return judged;
  });
  console.log(`${requests.length} held-out requests (model-labelled), read by rules`);
  print(totals(verdicts).filter(([measure]) => measure.includes('answers')));
}

await evaluate(
  'The built-in capsules alone',
  [],
  operators.map(({ id }) => id),
);
const small = await evaluate(`With an operator's ${operators.length} capsules beside them`, [here('capsules')], []);
if (flags.set.includes('held-out')) await evaluateUnseenJobs();
if (!llm && !flags['no-scale']) {
  const large = await withService(largeCatalog, analyzeAll);
  console.log(
    `analyze with 500 capsules and 2,000 tools: ${timing(large)}, ${(large.p95 / small.p95).toFixed(2)} times the p95 above`,
  );
}

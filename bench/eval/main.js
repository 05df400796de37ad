// npm run eval [-- --set tuning] [-- --config FILE]. With --config, the `llm` of that file is scored.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';
import { judge, totals } from './score.js';
import { withService } from './service.js';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const { values: flags } = parseArgs({
  options: { set: { type: 'string', default: 'held-out' }, config: { type: 'string' } },
});
const requests = readFileSync(here(`${flags.set}.jsonl`), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const llm = flags.config && parse(readFileSync(flags.config, 'utf8')).llm;
if (flags.config && !llm) throw new Error(`${flags.config} has no "llm"`);
if (llm?.prompts) llm.prompts = resolve(dirname(flags.config), llm.prompts);

/** Each request's plan, and the median and 95th percentile of the time that it took. */
async function analyzeAll(analyze) {
  // The first requests build the indexes and connect to the servers.
  for (const prompt of ['Create a WordPress site', 'zzz']) await analyze({ prompt });
  const [plans, times] = [[], []];
  for (const { prompt } of requests) {
    const begun = performance.now();
    plans.push(await analyze({ prompt }));
    times.push(performance.now() - begun);
  }
  times.sort((left, right) => left - right);
  return { plans, median: times[Math.floor(times.length / 2)], p95: times[Math.ceil(times.length * 0.95) - 1] };
}

/** The requests are labelled with the evaluation's capsules, so a built-in one for the same job is not offered. */
function smallCatalog(folder) {
  mkdirSync(join(folder, 'hidden'));
  for (const id of ['employee_onboarding_v1', 'marketing_campaign_v1'])
    writeFileSync(join(folder, 'hidden', `${id}.json`), JSON.stringify({ internal: true, steps: [] }));
  return [here('capsules'), 'hidden'];
}

/** The evaluation's capsules under other ids and keywords until there are 500, beside 2,000 tools on 10 servers. */
function largeCatalog(folder) {
  mkdirSync(join(folder, 'more'));
  const capsules = readdirSync(here('capsules')).map((name) => parse(readFileSync(here(`capsules/${name}`), 'utf8')));
  for (let at = capsules.length + 1; at < 500; at++) {
    const { description, ...capsule } = capsules[at % capsules.length];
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
  return { capsules: [...smallCatalog(folder), 'more'], mcpServers: Object.fromEntries(servers) };
}

const small = await withService((folder) => ({ capsules: smallCatalog(folder), llm }), analyzeAll);
const verdicts = requests.map((request, at) => judge(request, small.plans[at]));
// Only the tuning half shows its misses, so that the other stays unseen.
for (const [at, { isRight, missed, wrong, kept }] of flags.set === 'tuning' ? verdicts.entries() : []) {
  if (isRight && missed.length + wrong.length + kept.length === 0) continue;
  const { prompt, capsule } = requests[at];
  console.log(
    `${prompt}\n  ${isRight ? JSON.stringify({ missed, wrong, kept }) : `${small.plans[at].capsule}, not ${capsule}`}`,
  );
}

console.log(`\n${requests.length} ${flags.set} requests (model-labelled), planned by ${llm ? llm.model : 'rules'}`);
for (const [measure, part, whole, { least, under }] of totals(verdicts)) {
  const percent = (100 * part) / whole;
  const isMet = least ? percent >= least : percent < under;
  const target =
    (least ?? under) && `target ${least ? `${least}% or more` : `under ${under}%`}: ${isMet ? 'met' : 'MISSED'}`;
  console.log(
    `  ${measure.padEnd(32)}${`${part} of ${whole}`.padStart(12)}${percent.toFixed(1).padStart(7)}%  ${target ?? ''}`,
  );
}
const timing = ({ median, p95 }) => `median ${median.toFixed(0)} ms, p95 ${p95.toFixed(0)} ms`;
console.log(`analyze with this catalog: ${timing(small)}`);
if (llm)
  console.log(
    `the model failed, and rules answered, ${small.plans.filter(({ origin }) => origin.fallback_reason).length} times`,
  );
else {
  const large = await withService(largeCatalog, analyzeAll);
  console.log(
    `analyze with 500 capsules and 2,000 tools: ${timing(large)}, ${(large.p95 / small.p95).toFixed(2)} times the p95 above`,
  );
}

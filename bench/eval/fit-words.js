// npm run eval:fit runs this after fit.js. Fits the weights of words, for capsules and for answers, and rewrites their file.
import { writeFileSync } from 'node:fs';
import { loadInline } from '../../dist/src/domain/capsule/load.js';
import { CapsuleRanker } from '../../dist/src/planner/rank-capsules.js';
import { builtIn, operators } from './catalogs.js';
import { readJobs } from './jobs.js';
import { readRequests } from './labels.js';
import { Learner } from './learn.js';
import { answerCases, capsuleCase, scopes, signs } from './word-cases.js';

const LEAST_WEIGHT = 0.06;

const jobs = readJobs('fitting').map(({ id, ...job }) => ({ ...loadInline(job).value, id }));
const capsules = new Map([...builtIn, ...operators, ...jobs].map((capsule) => [capsule.id, capsule]));
const catalogs = [builtIn, [...builtIn, ...operators]].map((each) => ({
  ranker: new CapsuleRanker(each),
  offered: each.map((capsule) => ({ capsule })),
}));
const isBuiltIn = (id) => builtIn.some((capsule) => capsule.id === id);

const cases = ['tuning', 'fitting', 'jobs/fitting'].flatMap((set) =>
  readRequests(set)
    .filter(({ between }) => !between)
    .flatMap((request, at) => [
      capsuleCase(request, catalogs[at % 2], isBuiltIn),
      ...(capsules.has(request.capsule) ? answerCases(request, capsules.get(request.capsule), isBuiltIn) : []),
    ])
    .filter(({ candidates }) => candidates.length > 0)
    // The rules were made to fit the tuning set, so there they would seem never to err.
    .map((each) => ({ ...each, hidesRules: set === 'tuning' })),
);

const names = [...signs.keys()];
const learner = new Learner([...scopes.keys()], names);
learner.fit(cases);

const lines = [...scopes].flatMap(([name, scope]) => {
  const kept = [];
  learner.weights[scope].forEach((weight, sign) => {
    if (Math.abs(weight) >= LEAST_WEIGHT) kept.push([names[sign], Number(weight.toFixed(2))]);
  });
  return kept.length > 0 ? `${JSON.stringify(name)}:${JSON.stringify(Object.fromEntries(kept))}` : [];
});
writeFileSync(new URL('../../src/planner/weigh/weights.json', import.meta.url), `{\n${lines.sort().join(',\n')}\n}\n`);

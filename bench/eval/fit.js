// npm run eval:fit runs this first. Fits the weights of the planner's signs to the tuning set, and rewrites their file.
import { writeFileSync } from 'node:fs';
import { CapsuleRanker } from '../../dist/src/planner/rank-capsules.js';
import { builtIn, operators } from './catalogs.js';
import { readRequests } from './labels.js';

const [ROUNDS, RATE, SHRINKAGE] = [400, 0.15, 0.0003];
/** These may only count against a capsule, and the others only for it, so that no weight is a quirk of the set. */
const AGAINST =
  /^(any|strange|nameless|wordy|nameOnly|nameOfAn|thingIs|thingExists|loneWord|statement|othersWords|actionIsStrange|creates|notFor|unexpected)/;

/** Most of the set is for the built-in capsules. Near misses and other people's capsules are where a guess goes wrong. */
const SHARE_OF_OTHERS = 1.5;
/** Those written with no sight of the rules are most like real requests. */
const SHARE_OF_BLIND = 2;

/** As briefly described as most people's capsules are, so that the weights do not count on long lists. */
const brief = builtIn.map((capsule) => ({
  ...capsule,
  keywords: capsule.keywords.slice(0, 7),
  examples: capsule.examples.slice(0, 4),
  not_for: [],
}));

/** For each request, the signs of its nearest capsules, and which of them is right. */
function casesOf(capsules, share) {
  const ranker = new CapsuleRanker(capsules);
  const offered = capsules.map((capsule) => ({ capsule }));
  return readRequests('tuning')
    .filter(({ between }) => !between)
    .map(({ prompt, capsule, blind }) => {
      const signs = [...ranker.signs(prompt, offered)];
      return {
        share: share * (blind ? SHARE_OF_BLIND : 1) * (builtIn.some(({ id }) => id === capsule) ? 1 : SHARE_OF_OTHERS),
        rows: signs.map(([, each]) => each),
        right: signs.findIndex(([id]) => id === capsule),
      };
    })
    .filter(({ rows }) => rows.length > 0);
}

/** A new request is worded less like the examples than the tuning set is, so half of the examples are held back. */
const halved = (odd) =>
  builtIn.map((capsule) => ({ ...capsule, examples: capsule.examples.filter((_, at) => at < 4 || at % 2 === odd) }));

const cases = [
  casesOf(halved(0), 1),
  casesOf([...halved(1), ...operators], 1),
  casesOf([...brief, ...operators], 0.5),
].flat();
const names = Object.keys(cases[0].rows[0]);
for (const each of cases) each.rows = each.rows.map((signs) => names.map((name) => signs[name]));

/** Of the mean negative log-likelihood, with a ridge. */
function gradientAt(weights) {
  const gradient = weights.map((weight, at) => (names[at] === 'any' ? 0 : SHRINKAGE * weight));
  for (const { rows, right, share } of cases) {
    const odds = rows.map((row) => Math.exp(row.reduce((sum, sign, at) => sum + sign * weights[at], 0)));
    const all = odds.reduce((sum, each) => sum + each, 1);
    rows.forEach((row, place) => {
      const error = (share * (odds[place] / all - Number(place === right))) / cases.length;
      row.forEach((sign, at) => (gradient[at] += error * sign));
    });
  }
  return gradient;
}

// Adam, from zero and on all cases at once, so that the same set gives the same weights.
const [weights, mean, square] = [0, 0, 0].map(() => names.map(() => 0));
for (let round = 1; round <= ROUNDS; round++) {
  gradientAt(weights).forEach((slope, at) => {
    mean[at] = 0.9 * mean[at] + 0.1 * slope;
    square[at] = 0.999 * square[at] + 0.001 * slope ** 2;
    weights[at] -= (RATE * (mean[at] / (1 - 0.9 ** round))) / (Math.sqrt(square[at] / (1 - 0.999 ** round)) + 1e-9);
    weights[at] = (AGAINST.test(names[at]) ? Math.min : Math.max)(weights[at], 0);
  });
}

writeFileSync(
  new URL('../../src/planner/rank/weights.ts', import.meta.url),
  `// Written by bench/eval/fit.js. Each is what one unit of a sign adds to a capsule's log-odds.
export const WEIGHTS = {
${names.map((name, at) => `  ${name}: ${Number(weights[at].toFixed(2))},`).join('\n')}
};

export type Signs = typeof WEIGHTS;
`,
);

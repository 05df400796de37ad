// A sparse conditional logit, fitted to the cases of word-cases.js.

const [ROUNDS, RATE, SMOOTHING, LASSO, RIDGE] = [5, 0.12, 0.3, 2.2, 0.3];
/** How often each is hidden from a case, so that the other weights learn to do without it. */
const HIDDEN = { ownWeights: 0.2, rules: 0.2, sign: 0.1 };

export class Learner {
  /** Seeded, so that the same sets give the same weights. */
  #seed = 1;
  #sums;
  #squares;
  #isOfRules;

  /** `scopes` and `signs` are their names, in the order of their numbers. */
  constructor(scopes, signs) {
    [this.weights, this.#sums, this.#squares] = [0, 0, 0].map(() => scopes.map(() => new Float32Array(signs.length)));
    this.#isOfRules = signs.map((name) => name.startsWith('rules '));
  }

  fit(cases) {
    for (let round = 0; round < ROUNDS; round++) {
      const shuffled = cases.map((each) => [this.#random(), each]).sort(([left], [right]) => left - right);
      for (const [, each] of shuffled) this.#learn(each);
    }
  }

  #random() {
    this.#seed = (this.#seed * 48271) % 2147483647;
    return this.#seed / 2147483647;
  }

  #learn({ groups, candidates, hidesRules }) {
    const [hasOwn, hasRules] = [this.#random() >= HIDDEN.ownWeights, this.#random() >= HIDDEN.rules && !hidesRules];
    // A sign is hidden from all candidates or from none.
    const salt = Math.floor(this.#random() * 2 ** 31);
    const isShown = (sign) =>
      this.#isOfRules[sign] ? hasRules : (Math.imul(sign ^ salt, 2654435761) >>> 0) / 2 ** 32 >= HIDDEN.sign;
    const shown = groups.map(({ general, all, signs }) => ({
      scopes: hasOwn ? all : general,
      signs: signs.filter(isShown),
    }));
    const [gradient, width] = [new Map(), this.#isOfRules.length];
    this.#slopesOf(shown, candidates).forEach((slope, group) => {
      if (Math.abs(slope) < 0.001) return;
      for (const scope of shown[group].scopes)
        for (const sign of shown[group].signs)
          gradient.set(scope * width + sign, (gradient.get(scope * width + sign) ?? 0) + slope);
    });
    for (const [key, slope] of gradient) this.#follow(Math.floor(key / width), key % width, slope);
  }

  /** For each group, the slope of the negative log-likelihood. */
  #slopesOf(groups, candidates) {
    const scores = groups.map(({ scopes, signs }) =>
      scopes.reduce((sum, scope) => signs.reduce((total, sign) => total + this.weights[scope][sign], sum), 0),
    );
    const contests = [];
    const odds = candidates.map(({ groups, given, contest, isRight }) => {
      const logOdds = groups.reduce((sum, group) => sum + scores[group], given);
      const own = Math.exp(Math.max(-40, Math.min(logOdds, 40)));
      contests[contest] ??= { all: 1, right: 0 };
      contests[contest].all += own;
      if (isRight) contests[contest].right += own;
      return own;
    });
    const slopes = groups.map(() => 0);
    candidates.forEach(({ groups, contest, isRight }, at) => {
      const { all, right } = contests[contest];
      for (const group of groups) slopes[group] += odds[at] / all - (isRight ? odds[at] / right : 0);
    });
    return slopes;
  }

  /** A step of FTRL-Proximal, which leaves the weight of a sign at zero until it has proved itself. */
  #follow(scope, sign, slope) {
    const [weights, sums, squares] = [this.weights[scope], this.#sums[scope], this.#squares[scope]];
    const [before, after] = [Math.sqrt(squares[sign]), Math.sqrt(squares[sign] + slope ** 2)];
    sums[sign] += slope - ((after - before) / RATE) * weights[sign];
    squares[sign] += slope ** 2;
    const excess = Math.sign(sums[sign]) * Math.max(Math.abs(sums[sign]) - LASSO, 0);
    weights[sign] = -excess / ((SMOOTHING + after) / RATE + RIDGE);
  }
}

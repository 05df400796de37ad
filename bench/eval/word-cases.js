// Labelled requests as numbers, so that a million candidates fit in memory. A case's `groups` are the lists of signs that
// its `candidates` share. The candidates of one `contest` compete with each other, and `given` is a start of their log-odds.
import { readByRules } from '../../dist/src/planner/extract/read-by-rules.js';
import { logOddsOf } from '../../dist/src/planner/rank/chances.js';
import { scopeOfCapsule } from '../../dist/src/planner/rank/wording.js';
import { Examiner } from '../../dist/src/planner/weigh/evidence.js';
import { ownScopeOf } from '../../dist/src/planner/weigh/scopes.js';
import { takesSeveral } from '../../dist/src/planner/weigh/weigh-answers.js';

/** Gives each name the next number. */
class Numbering extends Map {
  of(name) {
    if (!this.has(name)) this.set(name, this.size);
    return this.get(name);
  }

  all(names) {
    return names.map((name) => this.of(name));
  }
}

export const [scopes, signs] = [new Numbering(), new Numbering()];

/** Which of the nearest capsules is right, if any. */
export function capsuleCase({ prompt, capsule }, { ranker, offered }, hasOwnWeights) {
  const nearest = [...ranker.signs(prompt, offered)];
  const wording = signs.all(ranker.wording(prompt));
  return {
    groups: nearest.map(([id]) => {
      const own = hasOwnWeights(id) ? [scopes.of(scopeOfCapsule(id))] : [];
      return { general: own, all: own, signs: wording };
    }),
    candidates: nearest.map(([id, each], at) => ({
      groups: [at],
      given: logOddsOf(each),
      contest: 0,
      isRight: id === capsule,
    })),
  };
}

/** One case for each question of the request's capsule. */
export function answerCases({ prompt, answers, scored }, capsule, hasOwnWeights) {
  const examiner = new Examiner(prompt, capsule, readByRules(prompt, capsule).answers);
  return examiner.questions
    .filter(({ id }) => scored?.includes(id) ?? true)
    .map((question) => {
      const isOwn = (scope) => scope.startsWith(ownScopeOf(capsule.id, question));
      const right = [answers[question.id] ?? []].flat();
      const [groups, byScopes, values] = [[], new Map(), new Numbering()];
      const candidates = examiner.evidenceFor(question).map((item) => {
        if (!byScopes.has(item.scopes)) {
          const general = scopes.all(item.scopes.filter((scope) => !isOwn(scope)));
          const all = hasOwnWeights(capsule.id) ? scopes.all(item.scopes) : general;
          byScopes.set(item.scopes, { general, all, known: new Map() });
        }
        const { general, all, known } = byScopes.get(item.scopes);
        for (const list of item.signs.filter((each) => !known.has(each)))
          known.set(list, groups.push({ general, all, signs: signs.all(list) }) - 1);
        return {
          groups: item.signs.map((list) => known.get(list)),
          given: 0,
          contest: takesSeveral(question) ? values.of(item.value) : 0,
          // A label leaves out the full stop with which several sentences end.
          isRight: right.some((value) => item.value === value || item.value === `${value}.`),
        };
      });
      return { groups, candidates };
    });
}

import { isDeepStrictEqual } from 'node:util';

/** The order of a list is not scored: a request seldom means one. */
const isSame = (left, right) => isDeepStrictEqual([left].flat().toSorted(), [right].flat().toSorted());

/**
 * What is wrong with one plan, against its request's labels. A composed plan counts as a capsule chosen. For a request
 * `between` capsules, either is right, and so is asking.
 */
export function judge(request, plan) {
  const isRight = [request.capsule, ...(request.between ?? [])].includes(plan.capsule);
  const stated = Object.entries(request.answers);
  // An answer that is the whole prompt cannot be wrong, and would flatter the count.
  const isScored = ([id, { source, value }]) =>
    source === 'prompt' && value !== request.prompt && (request.scored?.includes(id) ?? true);
  const filled = isRight && !request.between ? Object.entries(plan.answers).filter(isScored) : [];
  const skipped = plan.modules.filter(({ status, optional }) => optional && status === 'skipped').map(({ id }) => id);
  return {
    isRight,
    hasCapsule: request.capsule !== null,
    isConfidentlyWrong: !isRight && plan.capsule !== null,
    stated: isRight ? stated.length : 0,
    missed: isRight
      ? stated.filter(([id, value]) => !filled.some((each) => each[0] === id && isSame(each[1].value, value)))
      : [],
    filled: filled.length,
    wrong: filled
      .filter(([id, { value }]) => !(id in request.answers) || !isSame(request.answers[id], value))
      .map(([id, { value }]) => [id, value]),
    unwanted: isRight ? request.without.length : 0,
    kept: isRight ? request.without.filter((id) => !skipped.includes(id)) : [],
  };
}

/** Rows of `[measure, part, whole, target]`. Answers are scored on the requests whose capsule is right. */
export function totals(verdicts) {
  const sum = (amount) => verdicts.reduce((total, verdict) => total + Number(amount(verdict)), 0);
  const [stated, unwanted] = [sum((each) => each.stated), sum((each) => each.unwanted)];
  return [
    ['right capsule, or rightly none', sum((each) => each.isRight), verdicts.length, { least: 90 }],
    [
      '  of those that have a capsule',
      sum((each) => each.isRight && each.hasCapsule),
      sum((each) => each.hasCapsule),
      {},
    ],
    ['a confident wrong one', sum((each) => each.isConfidentlyWrong), verdicts.length, { under: 2 }],
    ['stated answers found', stated - sum((each) => each.missed.length), stated, { least: 85 }],
    ['filled answers that are wrong', sum((each) => each.wrong.length), sum((each) => each.filled), { under: 2 }],
    ['unwanted modules dropped', unwanted - sum((each) => each.kept.length), unwanted, {}],
  ];
}

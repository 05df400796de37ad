import { readLines } from './labels.js';

/** Capsules that stand for anybody's: they have questions, and do nothing. */
export function readJobs(set) {
  return readLines(`jobs/${set}-capsules`).map(({ questions, ...job }) => ({
    ...job,
    intake_schema: questions,
    steps: [{ id: 'record', tool: 'eval.record' }],
  }));
}

import { readFileSync } from 'node:fs';

/** Some requests are labelled for an earlier form of these capsules. Only the questions that both have are scored. */
const SUCCESSORS = {
  employee_onboarding: { capsule: 'employee_onboarding_v1', scored: ['employee_name', 'start_date', 'manager_email'] },
  marketing_campaign: {
    capsule: 'marketing_campaign_v1',
    scored: ['campaign_name', 'channels', 'start_date', 'end_date'],
  },
};

/** A set's requests, labelled for a catalog that lacks the capsules `absent`. A label changes by its id alone. */
export function readRequests(set, absent = []) {
  return readFileSync(new URL(`${set}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((request) => {
      if (absent.includes(request.capsule)) return { ...request, capsule: null, answers: {}, without: [] };
      const successor = SUCCESSORS[request.capsule];
      if (!successor) return request;
      const answers = Object.entries(request.answers).filter(([id]) => successor.scored.includes(id));
      return { ...request, ...successor, answers: Object.fromEntries(answers), without: [] };
    });
}

import { readFileSync } from 'node:fs';

/** A set's requests, labelled for a catalog that lacks the capsules `absent`. */
export function readRequests(set, absent = []) {
  return readFileSync(new URL(`${set}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((request) =>
      absent.includes(request.capsule) ? { ...request, capsule: null, answers: {}, without: [] } : request,
    );
}

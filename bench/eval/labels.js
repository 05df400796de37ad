import { readFileSync } from 'node:fs';

export function readLines(name) {
  return readFileSync(new URL(`${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** A set's requests, labelled for a catalog that lacks the capsules `absent`. */
export function readRequests(set, absent = []) {
  return readLines(set).map((request) =>
    absent.includes(request.capsule) ? { ...request, capsule: null, answers: {}, without: [] } : request,
  );
}

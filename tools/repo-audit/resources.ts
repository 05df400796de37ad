import { defineResource } from '../define-resource.js';
import type { Tool } from '../define-tool.js';
import type { Audits } from './audits.js';
import type { Scan } from './shapes.js';
import { findingsOf, patternsOf, scansOf, type FindingFilter } from './store/read.js';
import type { StoredRepository } from './store/repositories.js';

const PAGE = 500;
const ROOT = 'repo-audit://repositories';
const FILTERS = new Map<string, Pick<FindingFilter, 'status' | 'seen'>>([
  ['open', { status: 'open' }],
  ['recurring', { status: 'open', seen: 2 }],
  ['fixed', { status: 'fixed' }],
]);

type Part = (
  repository: StoredRepository,
  audits: Audits,
  variables: Record<string, string | undefined>,
  last?: Scan,
) => Promise<object | undefined>;

/** It is shown to whoever may read the plan of the repository's last scan. */
function ofRepository(name: string, path: string, description: string, part: Part): Tool<Audits> {
  return defineResource({
    name,
    description,
    uri: `${ROOT}/{id}${path}`,
    read: async (variables, audits: Audits) => {
      const repository = await audits.repositories.find(variables.id ?? '');
      if (!repository) return undefined;
      const [last] = await scansOf(audits.database, repository.id);
      const content = await part(repository, audits, variables, last);
      return content && { content, plans: [last?.plan_id] };
    },
  });
}

const findings: Part = async ({ id }, { database }, { status = 'open', page = '1' }) => {
  const filter = FILTERS.get(status);
  if (!filter || !/^[1-9]\d{0,5}$/.test(page)) return undefined;
  const offset = (Number(page) - 1) * PAGE;
  const { total, findings: items } = await findingsOf(database, id, { ...filter, limit: PAGE, offset });
  const next = offset + PAGE < total ? `${ROOT}/${id}/findings/${status}/${Number(page) + 1}` : null;
  return { total, items, next };
};

export const resources: Tool<Audits>[] = [
  defineResource({
    name: 'repositories',
    description: 'The audited repositories, each with the counts and score of its last scan.',
    uri: ROOT,
    // Counts and scores only, so that one restricted plan does not hide the whole list.
    read: async (_, audits: Audits) => ({ content: { items: await audits.repositories.list() }, plans: [] }),
  }),
  ofRepository(
    'repository',
    '',
    'A repository, with its discovery answers and last scan.',
    ({ id, path, discovery }, _audits, _variables, last) =>
      Promise.resolve({ id, path, discovery, last_scan: last ?? null }),
  ),
  ofRepository('scans', '/scans', "A repository's last 1,000 scans, oldest first.", async ({ id }, { database }) => ({
    items: (await scansOf(database, id, { limit: 1000 })).reverse(),
  })),
  ofRepository('findings', '/findings', 'Its open findings, the worst first.', findings),
  ofRepository(
    'findings_page',
    '/findings/{status}/{page}',
    'A page of its open, recurring or fixed findings.',
    findings,
  ),
  ofRepository(
    'patterns',
    '/patterns',
    'Its behavioural patterns, the most frequent first.',
    async ({ id }, { database }) => ({
      items: await patternsOf(database, id),
    }),
  ),
];

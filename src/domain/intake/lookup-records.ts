import { splitTool } from '../capsule/structure.js';
import { own } from '../json.js';
import type { Notice } from '../manifest/manifest.js';
import { isUnconfigured, type LookupRecord } from './lookup-sheet.js';
import type { Wizard } from './wizard.js';

export type LookupRecords = Record<string, LookupRecord>;

/** Which lookups a request makes again although their arguments are as before. */
export type Repeat = 'failed' | 'all';

function keeping(records: LookupRecords, holds: (record: LookupRecord) => boolean): LookupRecords {
  return Object.fromEntries(Object.entries(records).filter(([, record]) => holds(record)));
}

/** What the next revision takes over. Whether a server is configured is seen afresh each time, which takes no call. */
export function stillFrozen(records: LookupRecords, repeat?: Repeat): LookupRecords {
  return keeping(records, (record) => repeat !== 'all' && !isUnconfigured(record) && !(repeat && record.error));
}

/** What one server said does not hold for another. `servers` is by kind of tool. */
export function madeOn(servers: Record<string, string>, records: LookupRecords): LookupRecords {
  return keeping(records, ({ tool, server }) => (own(servers, splitTool(tool)[0]) ?? server) === server);
}

/** A failed lookup reads as null, and what the compiler then has against the steps would only bury the cause. */
export function problemsOf(wizard: Wizard, ofSteps: readonly Notice[]): Notice[] {
  const { problems: failures } = wizard.lookups;
  const follows = ({ code }: Notice): boolean => code === 'expression_error' || code === 'invalid_arguments';
  return [...failures, ...wizard.problems, ...ofSteps.filter((problem) => failures.length === 0 || !follows(problem))];
}

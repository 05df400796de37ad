/** What tells one database from a copy of it. A server may withhold the cluster, the timeline and the position. */
export interface Identity {
  cluster?: string;
  timeline?: string;
  database: string;
  tables: string;
  /** How many bytes of its write-ahead log are on disk. */
  position?: string;
}

/** The widest first. */
const CHANGES = {
  cluster: 'it is in another Postgres cluster, as after a restore from a dump, or pg_upgrade',
  timeline: 'Postgres is on another timeline, as after a point-in-time recovery or a failover',
  database: 'it is a copy of the one that was in use',
  tables: 'its tables were made anew, as by a restore from a dump',
} as const;

/** Why `now` is not the database that `known` was taken of. Undefined if it is. */
export function changeOfIdentity(known: Identity, now: Identity): string | undefined {
  const facts = Object.keys(CHANGES) as (keyof typeof CHANGES)[];
  const changed = facts.find((fact) => known[fact] && now[fact] && known[fact] !== now[fact]);
  return changed && CHANGES[changed];
}

/** The same database with a shorter log. A crash never does that: only what was on disk is counted. */
export function hasGoneBack(earlier: Identity, now: Identity): boolean {
  if (!earlier.position || !now.position || changeOfIdentity(earlier, now)) return false;
  return BigInt(now.position) < BigInt(earlier.position);
}

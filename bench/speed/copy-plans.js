/** Each copy's requester is one of so many, named `person-0` and onwards. */
const PEOPLE = 47;
/** Each copy's prompt names one of so many teams, from `team-0-ops`. */
const TEAMS = 53;
const SECONDS_APART = 60;

const COPIES = `
CREATE TEMPORARY TABLE copies AS
SELECT gen_random_uuid() AS id, seed.id AS seed, seed.requester AS seed_requester, seed.objective AS seed_objective,
  coalesce($4, 'person-' || n % ${PEOPLE}) AS person, ($3 + $2 - n) * interval '${SECONDS_APART} seconds' AS age,
  format('%s for team-%s-ops, as ticket %s asks', seed.prompt, n % ${TEAMS}, left(md5(n::text), 10)) AS prompt
FROM generate_series(1, $2::int) n JOIN project_plans seed ON seed.id = ($1::uuid[])[1 + n % cardinality($1::uuid[])]`;

const TABLES = `
SELECT table_name::text AS name, json_agg(json_build_object('name', column_name, 'type', udt_name) ORDER BY ordinal_position) AS columns
FROM information_schema.columns
WHERE table_schema = 'public' AND (table_name LIKE 'project\\_plan%' OR table_name = 'memories') GROUP BY table_name`;

const PERSON_COLUMNS = ['requester', 'author', 'actor', 'subject'];

/** SQL: what a copy has in this column. */
function copied(table, { name, type }) {
  const value = `original."${name}"`;
  if (name === 'plan_id' || (name === 'id' && table === 'project_plans')) return 'copy.id';
  if (name === 'id' && type === 'uuid') return 'gen_random_uuid()';
  if (name === 'trace_id') return 'md5(copy.id::text)';
  if (name === 'prompt' || name === 'objective') return 'copy.prompt';
  if (name === 'text') return `replace(${value}, seed_objective, copy.prompt)`;
  if (name === 'key' || name === 'workflow_id')
    return `replace(replace(${value}, seed::text, copy.id::text), seed_requester, person)`;
  if (name === 'editors') return `array_replace(${value}, seed_requester, person)`;
  if (PERSON_COLUMNS.includes(name)) return `CASE ${value} WHEN seed_requester THEN person ELSE ${value} END`;
  return type === 'timestamptz' && name !== 'expires_at' ? `${value} - age` : value;
}

/**
 * Stores `count` copies of the `seeds`, taken in turn, with their rows of every table: revisions, runs, steps, events,
 * receipts and memory. They are a minute apart, oldest first, and leave room after them for `later` more. A copy has its
 * own id, times, requester and prompt, so its chain does not verify.
 */
export async function copyPlans(database, seeds, count, { later = 0, requester = null } = {}) {
  // With no triggers: nobody is to hear of these events, and the keys hold by construction.
  await database.query('BEGIN; SET LOCAL session_replication_role = replica');
  await database.query(COPIES, [seeds.map(({ plan_id }) => plan_id), count, later, requester]);
  for (const { name, columns } of (await database.query(TABLES)).rows) {
    const key = name === 'project_plans' ? 'id' : 'plan_id';
    await database.query(
      `WITH seeds AS MATERIALIZED (SELECT * FROM ${name} WHERE ${key} = ANY ($1))
       INSERT INTO ${name} SELECT ${columns.map((column) => copied(name, column))}
       FROM (SELECT * FROM copies ORDER BY age DESC) copy,
         LATERAL (SELECT * FROM seeds WHERE ${key} = copy.seed OFFSET 0) original
       ${name === 'memories' ? 'ON CONFLICT DO NOTHING' : ''}`,
      [seeds.map(({ plan_id }) => plan_id)],
    );
  }
  await database.query('DROP TABLE copies; COMMIT');
}

/** Does at once what Postgres would have done by itself over the months in which so many plans come about. */
export async function settle(database) {
  await database.query('VACUUM ANALYZE');
  await database.query('CHECKPOINT');
}

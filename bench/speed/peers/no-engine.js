// The floor: each call between two commits of one prepared statement, with nothing to resume a run that dies.
import pg from 'pg';
import { databaseUrl, post, serveRuns } from './serve-runs.js';

const pool = new pg.Pool({ connectionString: databaseUrl, max: 20 });
await pool.query(`CREATE SCHEMA no_engine;
  CREATE TABLE no_engine.steps (run uuid, step int, result json, PRIMARY KEY (run, step))`);

const CLAIM = { name: 'claim', text: 'INSERT INTO no_engine.steps VALUES ($1, $2)' };
const RECORD = { name: 'record', text: 'UPDATE no_engine.steps SET result = $3 WHERE run = $1 AND step = $2' };

serveRuns(async (run, count) => {
  for (let step = 0, result; step < count; step++) {
    await pool.query({ ...CLAIM, values: [run, step] });
    result = await post(run, result);
    await pool.query({ ...RECORD, values: [run, step, result] });
  }
});

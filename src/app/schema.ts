import { MIGRATIONS } from '../../migrations/index.js';
import { ApiKeyRow } from '../access/api-key.row.js';
import { RelayedLookupRow } from '../calls/relayed-lookup.row.js';
import { MemoryRow, TimingRow } from '../memory/memory.rows.js';
import { PLAN_TABLES } from '../plans/tables/index.js';
import type { Schema } from '../platform/database.js';
import { SERVER_TABLES } from '../registry/server.rows.js';
import { SCHEDULE_TABLES } from '../schedules/schedule.rows.js';
import { MessageRow, SessionRow } from '../sessions/session.rows.js';

export const SCHEMA: Schema = {
  entities: [
    ...PLAN_TABLES,
    ApiKeyRow,
    MemoryRow,
    TimingRow,
    RelayedLookupRow,
    SessionRow,
    MessageRow,
    ...SERVER_TABLES,
    ...SCHEDULE_TABLES,
  ],
  migrations: MIGRATIONS,
};

import { MIGRATIONS } from '../../migrations/index.js';
import { ApiKeyRow } from '../access/api-key.row.js';
import { PLAN_TABLES } from '../plans/tables/index.js';
import type { Schema } from '../platform/database.js';

export const SCHEMA: Schema = { entities: [...PLAN_TABLES, ApiKeyRow], migrations: MIGRATIONS };

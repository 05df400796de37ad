import { PlanRow } from './plan.row.js';
import { EventRow, SecretRow } from './record.rows.js';
import { AnswerRow, ModuleRow, RevisionRow, ToolBindingRow } from './revision.rows.js';
import { RunRow, TaskRow, WaitRow } from './run.rows.js';

export { AnswerRow, EventRow, ModuleRow, PlanRow, RevisionRow, RunRow, SecretRow, TaskRow, ToolBindingRow, WaitRow };
export type { RunOutcome } from './run.rows.js';

export const PLAN_TABLES = [
  PlanRow,
  RevisionRow,
  ModuleRow,
  AnswerRow,
  ToolBindingRow,
  RunRow,
  TaskRow,
  WaitRow,
  EventRow,
  SecretRow,
];

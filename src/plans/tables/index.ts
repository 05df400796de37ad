import { ArtifactRow, FileRow } from './artifact.rows.js';
import { CursorRow, FollowerRow } from './follower.rows.js';
import { PlanRow } from './plan.row.js';
import { EventRow, ReceiptRow, SecretRow } from './record.rows.js';
import { RemovedPlanRow } from './removed-plan.row.js';
import { IdentityRow, RestoreRow } from './restore.rows.js';
import { AnswerRow, ModuleRow, RevisionRow, ToolBindingRow } from './revision.rows.js';
import { RunRow, TaskRow, WaitRow } from './run.rows.js';
import { SigningKeyRow } from './signing-key.row.js';

export { AnswerRow, EventRow, ModuleRow, PlanRow, RevisionRow, RunRow, SecretRow, TaskRow, ToolBindingRow, WaitRow };
export { CursorRow, ReceiptRow, SigningKeyRow };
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
  ReceiptRow,
  ArtifactRow,
  FileRow,
  SigningKeyRow,
  FollowerRow,
  CursorRow,
  IdentityRow,
  RestoreRow,
  RemovedPlanRow,
];

import { KeysController } from '../access/keys.controller.js';
import { MeController } from '../access/me.controller.js';
import { ApprovalsController } from '../approvals/approvals.controller.js';
import { AuditController } from '../audit/audit.controller.js';
import { BlastRadiusController } from '../audit/blast-radius.controller.js';
import { ReceiptsController } from '../audit/receipts.controller.js';
import { RetentionController } from '../audit/retention.controller.js';
import { ResourcesController } from '../calls/resources.controller.js';
import { CapsulesController } from '../catalog/capsules.controller.js';
import { IntakeController } from '../intake/intake.controller.js';
import { MemoryController } from '../memory/memory.controller.js';
import { ArtifactsController } from '../plans/artifacts.controller.js';
import { EventsController } from '../plans/events.controller.js';
import { InboxController } from '../plans/inbox.controller.js';
import { PlansController } from '../plans/plans.controller.js';
import { SecretsController } from '../plans/secrets.controller.js';
import { ToolsController } from '../registry/tools.controller.js';
import { HoldsController } from '../runs/holds.controller.js';
import { RunsController } from '../runs/runs.controller.js';
import { SessionsController } from '../sessions/sessions.controller.js';
import { SchedulesController } from '../schedules/schedules.controller.js';
import { HealthController } from './health.controller.js';
import { McpController } from './mcp.controller.js';
import { MetricsController } from './metrics.controller.js';
import { SignInController } from './sign-in.controller.js';

export const CONTROLLERS = [
  IntakeController,
  PlansController,
  InboxController,
  ApprovalsController,
  RunsController,
  HoldsController,
  EventsController,
  SecretsController,
  ArtifactsController,
  ReceiptsController,
  AuditController,
  RetentionController,
  SessionsController,
  ResourcesController,
  SchedulesController,
  MemoryController,
  CapsulesController,
  ToolsController,
  BlastRadiusController,
  KeysController,
  MeController,
  SignInController,
  McpController,
  HealthController,
  MetricsController,
];

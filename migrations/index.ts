import { PlansRunsAndKeys1798156800000 } from './1798156800000-plans-runs-and-keys.js';
import { ReceiptsAndFollowers1798243200000 } from './1798243200000-receipts-and-followers.js';
import { Memory1798329600000 } from './1798329600000-memory.js';
import { Artifacts1798412400000 } from './1798412400000-artifacts.js';
import { StepsThatWait1798416000000 } from './1798416000000-steps-that-wait.js';
import { Servers1798419600000 } from './1798419600000-servers.js';
import { RelayedLookups1798423200000 } from './1798423200000-relayed-lookups.js';
import { Sessions1798430400000 } from './1798430400000-sessions.js';
import { Diagrams1798434000000 } from './1798434000000-diagrams.js';
import { Schedules1798426800000 } from './1798426800000-schedules.js';
import { ForgeCreations1798441200000 } from './1798441200000-forge-creations.js';
import { RepositoryAuditsAndChanges1798437600000 } from './1798437600000-repository-audits-and-changes.js';
import { FiltersByIndex1798506000000 } from './1798506000000-filters-by-index.js';
import { TraceParents1798513200000 } from './1798513200000-trace-parents.js';
import { QuickSteps1798498800000 } from './1798498800000-quick-steps.js';
import { Restores1798520400000 } from './1798520400000-restores.js';
import { RemovedPlans1798524000000 } from './1798524000000-removed-plans.js';
import { WorkerHosts1798509600000 } from './1798509600000-worker-hosts.js';
import { StepsByKey1798502400000 } from './1798502400000-steps-by-key.js';
import { GatheredNotices1798502460000 } from './1798502460000-gathered-notices.js';

/** A released migration is never edited. */
export const MIGRATIONS = [
  PlansRunsAndKeys1798156800000,
  ReceiptsAndFollowers1798243200000,
  Memory1798329600000,
  Artifacts1798412400000,
  StepsThatWait1798416000000,
  Servers1798419600000,
  RelayedLookups1798423200000,
  Sessions1798430400000,
  Diagrams1798434000000,
  Schedules1798426800000,
  ForgeCreations1798441200000,
  QuickSteps1798498800000,
  StepsByKey1798502400000,
  GatheredNotices1798502460000,
  FiltersByIndex1798506000000,
  RepositoryAuditsAndChanges1798437600000,
  TraceParents1798513200000,
  Restores1798520400000,
  RemovedPlans1798524000000,
  WorkerHosts1798509600000,
];

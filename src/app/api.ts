import { Guard } from '../access/guard.js';
import { Keys } from '../access/keys.js';
import { RateLimits } from '../access/rate-limits.js';
import { Tokens } from '../access/tokens.js';
import { Approvals } from '../approvals/approvals.js';
import { AuditSearch } from '../audit/search.js';
import { webhookSubscriptions } from '../audit/webhooks.js';
import { Resources } from '../calls/resources.js';
import { LookupCaller } from '../calls/lookup-caller.js';
import { ToolCaller } from '../calls/tool-caller.js';
import { Catalog } from '../catalog/catalog.js';
import { Analyzer } from '../intake/analyzer.js';
import { Editor } from '../intake/editor.js';
import { Previews } from '../intake/previews.js';
import { SavedCapsules } from '../intake/saved-capsules.js';
import { Learner } from '../memory/learner.js';
import { Recall } from '../memory/recall.js';
import { Timings } from '../memory/timings.js';
import { CapsuleChooser } from '../planner/choose-capsule.js';
import { Planner } from '../planner/planner.js';
import { Reviser } from '../plans/drafting.js';
import { Follower } from '../plans/follower.js';
import { Inbox } from '../plans/inbox.js';
import { sampleRecord } from '../plans/plan-gauges.js';
import { PlanReader } from '../plans/plan-reader.js';
import { signInOrigins } from '../platform/config/oidc.js';
import { httpOrigin } from '../platform/http/origin.js';
import { repeat } from '../platform/timers.js';
import { Holds } from '../runs/holds.js';
import { Resolver } from '../runs/resolver.js';
import { RunControl } from '../runs/run-control.js';
import { Conversation } from '../sessions/conversation.js';
import { History } from '../sessions/history.js';
import { Sessions } from '../sessions/sessions.js';
import { Turns } from '../sessions/turns.js';
import { CONTROLLERS } from './controllers.js';
import type { Core } from './core.js';
import { listen } from './http-server.js';
import { startRetention } from './retention.js';
import { startSchedules } from './schedules.js';
import type { Teardown } from './teardown.js';

export async function startApi(
  core: Core,
  { host, port, shutdownDelayMs }: { host: string; port: number; shutdownDelayMs?: number },
  teardown: Teardown,
): Promise<void> {
  const { settings, config, database, plans, registry, model, embeddings, memories, log } = core;
  const catalog = teardown.add(new Catalog(config.capsuleFolders, log));
  await catalog.start();

  const publicUrl = config.file.public_url ?? httpOrigin(host, port);
  const keys = new Keys(database, settings.adminKey);
  const chooser = new CapsuleChooser(catalog);
  const lookups = new LookupCaller(new ToolCaller(registry), core.relay);
  const planner = new Planner({
    chooser,
    registry,
    lookups,
    recall: new Recall(plans, memories),
    config,
    log,
    model,
  });
  const reviser = new Reviser(plans);
  const timings = new Timings(database);
  const approvals = new Approvals(plans, reviser, planner);
  const follower = new Follower(plans, settings.databaseUrl, log);
  const sessions = new Sessions(database);
  const reader = new PlanReader(plans, config, settings.temporal, publicUrl);
  const analyzer = new Analyzer(plans, chooser, planner, sessions);
  const editor = new Editor(reviser, chooser, planner);
  const control = new RunControl(plans);
  const history = new History(sessions, reader);
  const turns = new Turns(database, log);
  const services = [
    core,
    plans,
    registry,
    catalog,
    keys,
    approvals,
    follower,
    memories,
    reader,
    new Inbox(database, config),
    analyzer,
    editor,
    new Previews(plans, timings, config),
    new SavedCapsules(plans),
    control,
    new Holds(plans, control),
    new Resolver(plans),
    new AuditSearch(database),
    new Resources(registry, plans),
    sessions,
    history,
    new Conversation({ sessions, turns, history, analyzer, editor, control, plans, reader, follower }),
  ];
  teardown.add(repeat('expiring plans', 5000, log, () => approvals.expireDue()));
  teardown.add(follower).start();
  await follower.subscribe(new Learner(plans.transactions));
  if (embeddings) teardown.add(repeat('embedding memory', 2000, log, () => embeddings.catchUp()));
  // Before the first request, so that a new webhook hears of the first plan.
  for (const webhook of webhookSubscriptions(database, config, publicUrl)) await follower.subscribe(webhook);
  if (config.file.kafka) {
    const { KafkaPublisher } = await import('../audit/kafka/publisher.js');
    await follower.subscribe(teardown.add(new KafkaPublisher(database, config.file.kafka)));
  }
  sampleRecord(database.manager, follower.names);
  const retention = startRetention(core, follower.names, teardown);
  const scheduling = await startSchedules(core, { analyzer, chooser, keys }, teardown);
  const guard = new Guard(keys, new Tokens(config.file.oidc), new RateLimits(config), log);
  const origins = signInOrigins(config.file.oidc);
  teardown.add(
    await listen(
      {
        controllers: CONTROLLERS,
        services: [...services, ...scheduling, retention],
        guard,
        origins,
        streams: follower,
        shutdownDelayMs,
        log,
      },
      host,
      port,
    ),
  );
  log.info({ host, port }, 'api ready');
}

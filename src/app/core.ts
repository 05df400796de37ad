import type { DataSource } from 'typeorm';
import type { BuiltInServer } from '../../tools/built-in-server.js';
import { builtInServers } from '../../tools/index.js';
import { ToolAuditTrail } from '../audit/tool-trail.js';
import { LookupRelay } from '../calls/lookup-relay.js';
import { Embeddings } from '../memory/embeddings.js';
import { Memories } from '../memory/memories.js';
import { MemoryToolStore } from '../memory/tool-store.js';
import { Model } from '../model/model.js';
import { Plans } from '../plans/plans.js';
import { Signer } from '../plans/signer.js';
import { Vault } from '../plans/vault.js';
import { Cipher } from '../platform/cipher.js';
import type { Config } from '../platform/config/load-config.js';
import { hostQueue } from '../platform/host/host-queue.js';
import type { Logger } from '../platform/log.js';
import type { Settings } from '../platform/settings.js';
import { Temporal } from '../platform/temporal.js';
import { Registry } from '../registry/registry.js';
import { SessionToolStore } from '../sessions/tool-store.js';
import { toolDatabase } from './tool-database.js';
import { toolModel } from './tool-model.js';

/** What the API and a worker both stand on. */
export class Core {
  readonly plans: Plans;
  readonly registry: Registry;
  /** Where the steps go that keep state in this data folder. */
  readonly hostQueue?: string;
  readonly temporal: Temporal;
  readonly relay: LookupRelay;
  readonly builtIn: readonly BuiltInServer[];
  readonly model?: Model;
  readonly embeddings?: Embeddings;
  readonly memories: Memories;

  constructor(
    readonly settings: Settings,
    readonly config: Config,
    readonly database: DataSource,
    dataDir: string,
    readonly log: Logger,
  ) {
    const cipher = new Cipher(settings.secretKeys);
    this.plans = new Plans(database, new Vault(cipher), new Signer(cipher), config);
    const { llm } = config.file;
    this.model = llm && new Model(llm, config.folder);
    this.embeddings =
      this.model && llm?.embedding_model ? new Embeddings(database, this.model, llm.embedding_model) : undefined;
    this.memories = new Memories(database, this.embeddings);
    this.builtIn = builtInServers({
      dataDir,
      configFolder: config.folder,
      repositoriesOf: (tenant) => config.repositoryFolders(tenant),
      log,
      database: toolDatabase(database),
      memory: new MemoryToolStore(this.memories),
      model: this.model && toolModel(this.model),
      sessions: new SessionToolStore(database),
      trail: new ToolAuditTrail(database),
      temporal: settings.temporal,
    });
    this.hostQueue = hostQueue(dataDir);
    this.registry = new Registry(config, this.builtIn, { database, hostQueue: this.hostQueue });
    this.temporal = new Temporal(settings.temporal, log);
    this.relay = new LookupRelay(database, cipher, this.temporal, this.registry);
  }
}

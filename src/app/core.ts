import type { DataSource } from 'typeorm';
import type { BuiltInServer } from '../../tools/built-in-server.js';
import { Plans } from '../plans/plans.js';
import { Signer } from '../plans/signer.js';
import { Vault } from '../plans/vault.js';
import { Cipher } from '../platform/cipher.js';
import type { Config } from '../platform/config/load-config.js';
import type { Logger } from '../platform/log.js';
import type { Settings } from '../platform/settings.js';
import { Temporal } from '../platform/temporal.js';
import { Registry } from '../registry/registry.js';

/** What the API and a worker both stand on. */
export class Core {
  readonly plans: Plans;
  readonly registry: Registry;
  readonly temporal: Temporal;

  constructor(
    readonly settings: Settings,
    readonly config: Config,
    readonly database: DataSource,
    readonly builtIn: readonly BuiltInServer[],
    readonly log: Logger,
  ) {
    const cipher = new Cipher(settings.secretKeys);
    this.plans = new Plans(database, new Vault(cipher), new Signer(cipher), config);
    this.registry = new Registry(config, builtIn);
    this.temporal = new Temporal(settings.temporal, log);
  }
}

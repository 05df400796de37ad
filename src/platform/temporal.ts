import { Client, Connection, isGrpcServiceError } from '@temporalio/client';
import { defineSearchAttributeKey, type SearchAttributePair } from '@temporalio/common';
import { messageOf } from '../domain/refusal.js';
import type { Logger } from './log.js';
import { SEARCH_ATTRIBUTE_NAMES, SEARCH_ATTRIBUTES } from './search-attributes.js';
import type { Settings } from './settings.js';
import { connectionAdvice } from './temporal-access.js';

const DEADLINE_MS = 5000;
const KEYWORD = 2;
/** gRPC's codes for "not yours to do", as on Temporal Cloud. */
const NOT_ALLOWED = [7, 12];

export function cannotConnect({ address, access }: Settings['temporal'], cause: unknown): Error {
  const why = messageOf(cause).trim().replace(/\.$/, '');
  return new Error(`Cannot connect to Temporal at ${address}: ${why}. ${connectionAdvice(access)}`, { cause });
}

/** A client that connects when first used, so that the API starts, and takes approvals, while Temporal is down. */
export class Temporal {
  readonly client: Client;
  private readonly connection: Connection;
  private hasAttributes?: Promise<boolean>;

  constructor(
    readonly settings: Settings['temporal'],
    private readonly log: Logger,
  ) {
    this.connection = Connection.lazy({
      address: settings.address,
      ...settings.access,
      connectTimeout: DEADLINE_MS,
      channelArgs: { 'grpc.max_reconnect_backoff_ms': 2000 },
      // Whatever fails is still owed, and the sweeper tries it again.
      interceptors: [],
    });
    this.client = new Client({ connection: this.connection, namespace: settings.namespace });
  }

  /** A Temporal that is paused must not hold a caller for ever. */
  briefly<T>(work: (client: Client) => Promise<T>): Promise<T> {
    return this.connection.withDeadline(Date.now() + DEADLINE_MS, () => work(this.client));
  }

  async isUp(): Promise<boolean> {
    return (await this.whyDown()) === undefined;
  }

  whyDown(): Promise<string | undefined> {
    return this.briefly(() => this.connection.workflowService.getSystemInfo({})).then(
      () => undefined,
      (cause: unknown) => cannotConnect(this.settings, cause).message,
    );
  }

  /** Empty where the namespace lacks the attributes, and they may not be added. */
  async searchAttributes(values: Record<keyof typeof SEARCH_ATTRIBUTES, string>): Promise<SearchAttributePair[]> {
    this.hasAttributes ??= this.register();
    if (!(await this.hasAttributes)) return [];
    return Object.entries(SEARCH_ATTRIBUTES).map(([field, name]) => {
      return { key: defineSearchAttributeKey(name, 'KEYWORD'), value: values[field as keyof typeof values] };
    });
  }

  /** Call it after a failure: a Temporal that has lost its state has lost the attributes too. */
  forgetAttributes(): void {
    this.hasAttributes = undefined;
  }

  stop(): Promise<void> {
    return this.connection.close();
  }

  private async register(): Promise<boolean> {
    const { namespace } = this.settings;
    const { operatorService } = this.connection;
    try {
      const { customAttributes } = await this.briefly(() => operatorService.listSearchAttributes({ namespace }));
      const missing = SEARCH_ATTRIBUTE_NAMES.filter((name) => !(name in customAttributes));
      const searchAttributes = Object.fromEntries(missing.map((name) => [name, KEYWORD]));
      if (missing.length > 0)
        await this.briefly(() => operatorService.addSearchAttributes({ namespace, searchAttributes }));
      return true;
    } catch (error) {
      if (!isGrpcServiceError(error) || !NOT_ALLOWED.includes(error.code)) throw error;
      this.log.warn({ attributes: SEARCH_ATTRIBUTE_NAMES }, 'may not add search attributes; runs start without them');
      return false;
    }
  }
}

import { randomUUID } from 'node:crypto';
import { MoreThan, type DataSource } from 'typeorm';
import { z } from 'zod';
import { digestOfText, same } from '../domain/digest.js';
import { durationMs, durationSchema } from '../domain/duration.js';
import { closed } from '../domain/faults.js';
import { Name, ROLES, Subject, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { newApiKey } from '../platform/generated-keys.js';
import { pageOf, positionIn, type Page, type PageQuery } from '../platform/paging.js';
import { insertRows } from '../platform/rows.js';
import { expiryOfSignIn } from '../platform/sign-in-token.js';
import { ApiKeyRow } from './api-key.row.js';

export const KeyRequest = closed({
  subject: Subject,
  roles: z.array(z.enum(ROLES)).min(1),
  tenant: Name.nullish(),
  groups: z.array(Name).max(100).default([]),
  tools: z
    .array(Name)
    .max(100)
    .optional()
    .describe('Globs over <server>.<tool>: the only tools that its plans may call'),
  expires_in: durationSchema('3650d').optional(),
});
export type KeyRequest = z.infer<typeof KeyRequest>;

const Time = z.iso.datetime();
export const KeyView = z
  .object({
    id: z.uuid(),
    tenant: z.string(),
    subject: z.string(),
    roles: z.array(z.enum(ROLES)),
    groups: z.array(z.string()),
    tools: z.array(z.string()).nullable(),
    made_by: z.array(z.string()),
    created_at: Time,
    expires_at: Time.nullable(),
    revoked_at: Time.nullable(),
    revoked_by: z.string().nullable(),
  })
  .meta({ id: 'Key' });
export type KeyView = z.infer<typeof KeyView>;

const ROOT: Principal = {
  subject: 'admin',
  tenant: 'default',
  roles: ['admin'],
  groups: [],
  made_by: [],
  credential: 'admin_key',
  is_root: true,
};

export class Keys {
  private readonly rootHash?: string;

  constructor(
    private readonly database: DataSource,
    private readonly adminKey: string | undefined,
  ) {
    this.rootHash = adminKey && digestOfText(adminKey);
  }

  /** Only hashes are compared, so the time that it takes says nothing about a key. */
  async holderOf(key: string): Promise<Principal> {
    const hash = digestOfText(key);
    if (hash === this.rootHash) return ROOT;
    const expires_at = this.adminKey && expiryOfSignIn(this.adminKey, key);
    if (expires_at) {
      if (expires_at > new Date()) return { ...ROOT, expires_at };
      throw new Refusal('unauthenticated', 'This sign-in link has expired. Use a key, or start Launchgate again.');
    }
    const [row] = await this.database.query<ApiKeyRow[]>('SELECT * FROM api_keys WHERE hash = $1', [hash]);
    if (!row) throw new Refusal('unauthenticated', 'This key is not known. An admin makes one with POST /v1/keys.');
    if (row.revoked_at) throw new Refusal('unauthenticated', 'This key has been revoked. Ask an admin for a new one.');
    if (row.expires_at && row.expires_at <= new Date())
      throw new Refusal('unauthenticated', 'This key has expired. Ask an admin for a new one.');
    return principalOf(row);
  }

  /** Who holds a principal's `credential` at this moment, for work done later in their name. */
  async holderNow(credential: string): Promise<Principal | undefined> {
    if (credential === ROOT.credential) return this.rootHash ? ROOT : undefined;
    const [row] = await this.database.query<ApiKeyRow[]>(
      'SELECT * FROM api_keys WHERE id = $1 AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())',
      [/^key:(.+)$/.exec(credential)?.[1] ?? null],
    );
    return row && principalOf(row);
  }

  async create(actor: Principal, request: KeyRequest): Promise<KeyView & { key: string }> {
    const { subject, roles, groups, expires_in } = request;
    const tenant = request.tenant ?? actor.tenant;
    if (tenant !== actor.tenant && !actor.is_root)
      throw new Refusal('forbidden', 'Only LAUNCHGATE_ADMIN_KEY may make a key for another tenant.');
    if (actor.tools && request.tools && !same(actor.tools, request.tools)) {
      throw new Refusal('forbidden', 'A key that is limited to some tools passes that limit on. Leave "tools" out.');
    }
    const key = newApiKey();
    const now = new Date();
    const end = Math.min(
      expires_in ? now.getTime() + durationMs(expires_in) : Infinity,
      actor.expires_at?.getTime() ?? Infinity,
    );
    const row: ApiKeyRow = {
      id: randomUUID(),
      tenant,
      subject,
      roles: [...new Set(roles)],
      groups,
      hash: digestOfText(key),
      tools: actor.tools ? [...actor.tools] : (request.tools ?? null),
      made_by: [...new Set([actor.subject, ...actor.made_by])],
      created_at: now,
      expires_at: end < Infinity ? new Date(end) : null,
      revoked_at: null,
      revoked_by: null,
    };
    await insertRows(this.database.manager, ApiKeyRow, [row]);
    return { ...viewOf(row), key };
  }

  async list(actor: Principal, { limit, cursor }: PageQuery): Promise<Page<KeyView>> {
    const after = positionIn(cursor, z.guid());
    const where = { ...(!actor.is_root && { tenant: actor.tenant }), ...(after && { id: MoreThan(after) }) };
    const rows = await this.database.manager.find(ApiKeyRow, { where, order: { id: 'ASC' }, take: limit + 1 });
    return pageOf(rows.map(viewOf), limit, ({ id }) => id);
  }

  /** The row stays, as the record of who had the key. */
  async revoke(actor: Principal, id: string): Promise<void> {
    const [, count] = await this.database.query<[unknown, number]>(
      `UPDATE api_keys SET revoked_at = coalesce(revoked_at, now()), revoked_by = coalesce(revoked_by, $4)
       WHERE id = $1 AND (tenant = $2 OR $3)`,
      [z.guid().safeParse(id).data ?? null, actor.tenant, actor.is_root === true, actor.subject],
    );
    if (count === 0) throw new Refusal('not_found', 'There is no such key. GET /v1/keys lists them.');
  }
}

function principalOf(row: ApiKeyRow): Principal {
  const { subject, tenant, roles, groups, made_by, tools } = row;
  return {
    subject,
    tenant,
    roles,
    groups,
    made_by,
    tools: tools ?? undefined,
    credential: `key:${row.id}`,
    expires_at: row.expires_at ?? undefined,
  };
}

function viewOf({ hash, created_at, expires_at, revoked_at, ...row }: ApiKeyRow): KeyView {
  return {
    ...row,
    created_at: created_at.toISOString(),
    expires_at: expires_at?.toISOString() ?? null,
    revoked_at: revoked_at?.toISOString() ?? null,
  };
}

import type { DataSource, EntityManager } from 'typeorm';
import { canonical } from '../domain/digest.js';
import type { SecretReference } from '../domain/expressions/markers.js';
import { ExpressionError } from '../domain/expressions/meter.js';
import type { Json } from '../domain/json.js';
import { Mask } from '../domain/run/mask.js';
import type { Cipher } from '../platform/cipher.js';
import { updateRow } from '../platform/rows.js';
import { SecretRow, type PlanRow } from './tables/index.js';

type Owner = Pick<PlanRow, 'id' | 'tenant' | 'secrets_version'>;

const contextOf = (planId: string, reference: string): string => `${planId}/${reference}`;

/** One plan's secrets, in memory for one piece of work. A reference resolves in no other plan. */
export class Secrets {
  /** Sealed here and not stored yet; `PlanChange.keep` stores them. */
  readonly added: SecretRow[] = [];
  private readonly byText: Map<string, string>;

  constructor(
    private readonly plan: Owner,
    private readonly cipher: Cipher,
    private readonly held: Map<string, { value: Json; masks: boolean }>,
  ) {
    this.byText = new Map([...held].map(([reference, { value }]) => [canonical(value), reference]));
  }

  /** The same value gets the same reference, so that giving it again changes no digest. */
  readonly seal = (value: Json, { masks = true } = {}): SecretReference => {
    const text = canonical(value);
    const known = this.byText.get(text);
    if (known) return { $secret: known };
    const reference = `sec_${this.cipher.fingerprint(`${this.plan.id}/${text}`)}`;
    const ciphertext = this.cipher.encrypt(text, contextOf(this.plan.id, reference));
    this.added.push({ plan_id: this.plan.id, tenant: this.plan.tenant, reference, masks, ciphertext });
    this.held.set(reference, { value, masks });
    this.byText.set(text, reference);
    return { $secret: reference };
  };

  readonly open = (reference: string): Json => {
    const secret = this.held.get(reference);
    if (!secret) throw new ExpressionError(`this plan has no secret ${reference}`);
    return secret.value;
  };

  entries(): [reference: string, secret: { value: Json; masks: boolean }][] {
    return [...this.held];
  }

  mask(): Mask {
    return new Mask([...this.held.values()].flatMap(({ value, masks }) => (masks ? [value] : [])));
  }
}

export class Vault {
  constructor(private readonly cipher: Cipher) {}

  /** Throws `UnknownKey` if one of them was encrypted with a key that this process lacks. */
  async secretsOf(sql: EntityManager, plan: Owner): Promise<Secrets> {
    const rows = plan.secrets_version === 0 ? [] : await sql.findBy(SecretRow, { plan_id: plan.id });
    const held = rows.map(({ reference, ciphertext, masks }) => {
      const value = JSON.parse(this.cipher.decrypt(ciphertext, contextOf(plan.id, reference))) as Json;
      return [reference, { value, masks }] as const;
    });
    return new Secrets(plan, this.cipher, new Map(held));
  }

  fingerprint(value: unknown): string {
    return this.cipher.fingerprint(canonical(value));
  }

  hasFingerprint(value: unknown, fingerprint: string | null): boolean {
    return this.cipher.fingerprints(canonical(value)).includes(fingerprint ?? '');
  }

  /** Encrypts every secret with the current key, and returns how many needed it. References stay as they are. */
  async rotate(database: DataSource): Promise<number> {
    const { cipher } = this;
    for (let count = 0; ;) {
      const rows = await database.query<SecretRow[]>(
        'SELECT * FROM project_plan_secrets WHERE NOT starts_with(ciphertext, $1) LIMIT 500',
        [cipher.currentPrefix],
      );
      if (rows.length === 0) return count;
      for (const row of rows) {
        const context = contextOf(row.plan_id, row.reference);
        await updateRow(database.manager, SecretRow, row, {
          ciphertext: cipher.encrypt(cipher.decrypt(row.ciphertext, context), context),
        });
      }
      count += rows.length;
    }
  }
}

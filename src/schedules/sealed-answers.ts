import type { DataSource } from 'typeorm';
import type { JsonObject } from '../domain/json.js';
import type { Cipher } from '../platform/cipher.js';
import type { ScheduleRow } from './schedule.rows.js';

type Sealed = Pick<ScheduleRow, 'id' | 'sealed_answers'>;

/** A schedule's answers are all encrypted, as its capsule may come to call any of them secret. */
export class SealedAnswers {
  constructor(private readonly cipher: Cipher) {}

  seal(id: string, answers: JsonObject): string {
    return this.cipher.encrypt(JSON.stringify(answers), `schedule/${id}`);
  }

  /** Throws `UnknownKey` if this process lacks their key. */
  open({ id, sealed_answers }: Sealed): JsonObject {
    return sealed_answers ? (JSON.parse(this.cipher.decrypt(sealed_answers, `schedule/${id}`)) as JsonObject) : {};
  }

  /** Encrypts all with the current key, and returns how many schedules needed it. */
  async rotate(database: DataSource): Promise<number> {
    const rows = await database.query<Sealed[]>(
      'SELECT id, sealed_answers FROM schedules WHERE NOT starts_with(sealed_answers, $1)',
      [this.cipher.currentPrefix],
    );
    for (const row of rows) {
      await database.query('UPDATE schedules SET sealed_answers = $3 WHERE id = $1 AND sealed_answers = $2', [
        row.id,
        row.sealed_answers,
        this.seal(row.id, this.open(row)),
      ]);
    }
    return rows.length;
  }
}

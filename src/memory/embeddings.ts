import type { DataSource } from 'typeorm';
import { ModelFailure, type Consultation, type Model } from '../model/model.js';

const BATCH = 32;
/** Embedding models take a few thousand tokens at most. */
const MOST_CHARACTERS = 4000;
/** Compared in this process, so that Postgres needs no extension. */
const MOST_COMPARED = 2000;
const LEAST_SIMILARITY = 0.3;

function unit(vector: readonly number[]): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return Float32Array.from(vector, (value) => value / length);
}

/** Search by meaning, where the model server offers it. */
export class Embeddings {
  private hasForgottenOthers = false;

  constructor(
    private readonly database: DataSource,
    private readonly model: Model,
    private readonly name: string,
  ) {}

  /** Embeds entries that have no vector from this model. A person's answers are never sent. */
  async catchUp(): Promise<void> {
    if (!this.hasForgottenOthers) {
      await this.database.query(
        'UPDATE memories SET embedding = NULL, embedding_model = NULL WHERE embedding_model <> $1',
        [this.name],
      );
      this.hasForgottenOthers = true;
    }
    const rows = await this.database.query<{ id: string; text: string }[]>(
      "SELECT id, text FROM memories WHERE embedding_model IS NULL AND kind <> 'answer' ORDER BY created_at DESC LIMIT $1",
      [BATCH],
    );
    if (rows.length === 0) return;
    const vectors = await this.vectorsOf(rows.map(({ text }) => text.slice(0, MOST_CHARACTERS).toWellFormed()));
    for (const [index, { id, text }] of rows.entries()) {
      const embedding = Buffer.from(unit(vectors[index] ?? []).buffer);
      await this.database.query(
        'UPDATE memories SET embedding = $3, embedding_model = $4 WHERE id = $1 AND text = $2',
        [id, text, embedding, this.name],
      );
    }
  }

  /** A text that the server refuses gets no vector, and holds up no other. Throws if the server takes nothing. */
  private async vectorsOf(texts: string[]): Promise<number[][]> {
    try {
      return await this.model.consult().embed(texts);
    } catch {
      await this.model.consult().embed(['Is the server up?']);
      if (texts.length === 1) return [[]];
      const half = Math.ceil(texts.length / 2);
      return [...(await this.vectorsOf(texts.slice(0, half))), ...(await this.vectorsOf(texts.slice(half)))];
    }
  }

  /** The ids of the entries nearest to `text`, among those that `condition` lets through. None if the server fails. */
  async nearest(
    text: string,
    condition: string,
    parameters: unknown[],
    consultation: Consultation = this.model.consult(),
  ): Promise<string[]> {
    const rows = await this.database.query<{ id: string; embedding: Buffer }[]>(
      `SELECT id, embedding FROM memories WHERE ${condition} AND embedding_model = $${parameters.length + 1}
       ORDER BY created_at DESC LIMIT ${MOST_COMPARED}`,
      [...parameters, this.name],
    );
    if (rows.length === 0) return [];
    const [vector] = await consultation
      .embed([text.slice(0, MOST_CHARACTERS).toWellFormed()])
      .catch((error: unknown) => {
        if (error instanceof ModelFailure) return [];
        throw error;
      });
    const wanted = unit(vector ?? []);
    return rows
      .filter(({ embedding }) => embedding.length === wanted.byteLength)
      .map(({ id, embedding }) => ({
        id,
        similarity: wanted.reduce((sum, value, at) => sum + value * embedding.readFloatLE(4 * at), 0),
      }))
      .filter(({ similarity }) => similarity >= LEAST_SIMILARITY)
      .sort((left, right) => right.similarity - left.similarity)
      .map(({ id }) => id);
  }
}

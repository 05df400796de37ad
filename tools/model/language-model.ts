import type { z } from 'zod';

export interface ModelTask {
  instructions: string;
  /** Anyone's text. It is given to the model as data. */
  material: unknown;
  reply: z.ZodType<Record<string, unknown>>;
  /** For the question, the reply and any repair. */
  mostTokens: number;
  signal: AbortSignal;
}

/** The service's model. It is given no tools, so a reply is all that it can bring about. */
export interface LanguageModel {
  name: string;
  /** Never rejects: a failure has used tokens too. */
  answer(task: ModelTask): Promise<{ tokens: number } & ({ reply: Record<string, unknown> } | { failure: string })>;
}

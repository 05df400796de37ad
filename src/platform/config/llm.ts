import { z } from 'zod';
import { durationSchema } from '../../domain/duration.js';
import { closed } from '../../domain/faults.js';
import { WebAddress } from './web-address.js';

export const LlmConfig = closed({
  provider: z.enum(['openai-compatible', 'anthropic']).default('openai-compatible'),
  base_url: WebAddress.optional(),
  model: z.string().min(1),
  api_key: z.string().optional(),
  embedding_model: z.string().min(1).optional(),
  /** For one request to the planner, with all its calls, retries and repairs. */
  timeout: durationSchema('10m').default('30s'),
  retries: z.int().min(0).max(5).default(2),
  repairs: z.int().min(0).max(5).default(1),
  max_output_tokens: z.int().min(16).default(2000),
  prompts: z.string().optional(),
})
  .refine(({ provider, base_url }) => provider === 'anthropic' || base_url !== undefined, {
    error: 'give the "base_url" of the server, such as http://localhost:8000/v1',
  })
  .refine(({ provider, embedding_model }) => provider !== 'anthropic' || embedding_model === undefined, {
    error: 'Anthropic offers no embeddings; remove it',
    path: ['embedding_model'],
  });
export type LlmConfig = z.infer<typeof LlmConfig>;

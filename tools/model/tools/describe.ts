import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import type { LanguageModel } from '../language-model.js';

export const describe = defineTool({
  name: 'describe',
  title: 'Name the model',
  description: 'Gives the name of the configured language model, without calling it.',
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({ name: z.string() }),
  run: (_, { name }: LanguageModel) => Promise.resolve({ name }),
});

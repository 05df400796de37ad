import { z } from 'zod';
import { itemsOf } from '../../client/index.js';
import { agentTool } from '../agent-tool.js';

const Search = z.strictObject({
  query: z.string().default('').describe('Words that each item must contain'),
  limit: z.int().min(1).max(200).default(30),
});
const matching = z.number().describe('How many match; more than are shown if the limit cut the list');

async function search<Item>(
  all: AsyncIterable<Item>,
  { query, limit }: z.infer<typeof Search>,
  textOf: (item: Item) => string,
): Promise<{ items: Item[]; matching: number }> {
  const words = query.toLowerCase().split(/\s+/);
  const found: Item[] = [];
  for await (const item of all) if (words.every((word) => textOf(item).toLowerCase().includes(word))) found.push(item);
  return { items: found.slice(0, limit), matching: found.length };
}

export const listCapsules = agentTool({
  name: 'list_capsules',
  title: 'List capsules',
  description: 'Lists the ready-made plans that operators wrote, with what each asks. Prefer one to steps of your own.',
  readOnly: true,
  input: Search,
  output: z.object({ items: z.array(z.looseObject({ id: z.string(), description: z.string() })), matching }),
  async run(input, { http }) {
    const all = itemsOf((cursor) => http.GET('/v1/capsules', { params: { query: { cursor, limit: 1000 } } }));
    const found = await search(all, input, ({ id, title, description, keywords }) =>
      [id, title, description, keywords].join(),
    );
    const items = found.items.map(({ id, title, description, examples, questions }) => ({
      id,
      title,
      description,
      examples: examples.slice(0, 3),
      questions,
    }));
    return { ...found, items };
  },
});

export const listTools = agentTool({
  name: 'list_tools',
  title: 'List tools',
  description: 'Lists the tools that the steps of submit_steps may name, with their effect and their arguments.',
  readOnly: true,
  input: Search,
  output: z.object({ items: z.array(z.looseObject({ name: z.string(), effect: z.string() })), matching }),
  async run(input, { http }) {
    const all = itemsOf((cursor) => http.GET('/v1/tools', { params: { query: { cursor, limit: 1000 } } }));
    const found = await search(all, input, ({ name, description }) => `${name} ${description}`);
    const items = found.items.map(({ name, description, effect, input_schema, output_schema }) => ({
      name,
      description,
      effect,
      input_schema,
      output_schema,
    }));
    return { ...found, items };
  },
});

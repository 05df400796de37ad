import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { allowedPath } from '../../guards/allowed-path.js';
import { counted } from '../../plain-text.js';
import { KINDS, toD2 } from '../graph.js';
import { ingest } from '../ingest/repository.js';
import { readDescription } from '../read/description.js';
import { delivered, Drawn, type Studio } from '../studio.js';
import { namesOf } from '../wording.js';

const Input = z.object({
  description: z.string().max(20_000).describe('Sentences ("web calls api"), lines of `A -> B: text`, or D2'),
  kind: z.enum(KINDS).optional().describe('Default: what the description asks for, or what suits its form'),
  repo_path: z.string().max(4096).optional().describe('The repository to draw if the description has no structure'),
});

const NO_STRUCTURE =
  'There is nothing to draw in that. Describe it ("web calls api, api reads db"), write lines such as ' +
  '"web -> api: login", paste D2, or give the path of a repository (./NAME in one of the configured folders).';

export const draw = defineTool({
  name: 'draw',
  title: 'Draw a diagram',
  description:
    "Draws a flow, architecture or sequence diagram from a description, from D2, or from a repository's files.",
  effect: 'write',
  input: Input,
  output: Drawn,
  run: async (input, studio: Studio, call) => {
    const version = await studio.versions.addOnce(call, async () => {
      const { source, what, notes } = await sourceOf(input, studio);
      const picture = await studio.engine.render(source, call.signal);
      const { nodes, arrows } = picture.parts;
      const drew = `Drew ${what}, with ${counted(nodes.length, 'node')} and ${counted(arrows.length, 'arrow')}`;
      const summary = [`${drew}: ${namesOf(nodes)}.`, ...notes].join('\n');
      const first = { version: 1, instruction: null, focus: null, undo_to: null, redo_to: null };
      return { ...picture, ...first, diagram_id: randomUUID(), summary };
    });
    return delivered(version, call);
  },
});

async function sourceOf(
  { description, kind, repo_path }: z.infer<typeof Input>,
  { repositories }: Studio,
): Promise<{ source: string; what: string; notes: string[] }> {
  const described = readDescription(description);
  if (described.form === 'd2') return { source: described.source, what: 'your D2', notes: [] };
  if (described.form === 'graph') {
    const chosen = kind ?? described.kind;
    return {
      source: toD2(described, chosen),
      what: `${chosen === 'architecture' ? 'an' : 'a'} ${chosen} diagram`,
      notes: described.unread.slice(0, 10).map((text) => `Not understood, and left out: ${text.slice(0, 200)}`),
    };
  }
  if (repo_path === undefined) throw new Error(NO_STRUCTURE);
  const folder = await allowedPath({ folders: repositories, setting: 'repositories' }, repo_path);
  const { graph, from, notes } = await ingest(folder, description);
  return { source: toD2(graph, kind ?? 'architecture'), what: `${folder} from its ${from}`, notes };
}

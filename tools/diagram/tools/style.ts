import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import type { ToolCall } from '../../tool-call.js';
import { delivered, Drawn, type Studio } from '../studio.js';
import { restyled, withoutStyling } from '../style/apply.js';
import { moveIn, readInstruction } from '../style/read-instruction.js';
import type { NewVersion, Version } from '../versions.js';

type Change = Omit<NewVersion, 'diagram_id' | 'version' | 'instruction'>;

export const style = defineTool({
  name: 'style',
  title: 'Style a diagram',
  description:
    'Changes colours, lines, shapes or direction, or undoes the last such change. Each makes a version and an audit.',
  effect: 'write',
  input: z.object({
    diagram_id: z.string().max(100),
    instruction: z.string().max(1000).describe('Such as "make the db red", "dashed arrows" or "undo that"'),
  }),
  output: Drawn,
  run: async ({ diagram_id, instruction }, studio: Studio, call) => {
    const version = await studio.versions.addOnce(call, async () => {
      const current = await studio.versions.find(diagram_id);
      const rights = current && (await studio.rightsOver(current, call));
      if (!current || !rights?.mayRead) throw new Error(`There is no diagram ${diagram_id} that this plan may read.`);
      if (!rights.isOwn)
        throw new Error("That diagram is someone else's. Paste its D2 to draw a copy, and style that.");
      const move = moveIn(instruction);
      const change = await (move === 'undo' || move === 'redo'
        ? travel(move, current, studio)
        : restyle(move ?? { instruction }, current, studio, call));
      return { ...change, diagram_id, version: current.version + 1, instruction };
    });
    return delivered(version, call);
  },
});

async function restyle(
  wish: 'reset' | { instruction: string },
  current: Version,
  { engine }: Studio,
  { signal }: ToolCall,
): Promise<Change> {
  const { source, summary, focus } =
    wish === 'reset'
      ? { source: withoutStyling(current.source), summary: 'Removed all styling.', focus: null }
      : restyled(current, readInstruction(wish.instruction, current.parts, current.focus));
  const picture = source === current.source ? current : await engine.render(source, signal);
  return { ...picture, summary, focus, undo_to: current.version, redo_to: null };
}

/** An earlier picture comes back as a new version, with that version's own way further back. */
async function travel(move: 'undo' | 'redo', current: Version, { versions }: Studio): Promise<Change> {
  const number = move === 'undo' ? current.undo_to : current.redo_to;
  const target = number === null ? undefined : await versions.find(current.diagram_id, number);
  if (!target) throw new Error(`The diagram has no styling to ${move}.`);
  // A styling always comes straight after the version that its undo brings back.
  const styling = await versions.find(current.diagram_id, ((move === 'undo' ? current : target).undo_to ?? 0) + 1);
  return {
    ...target,
    summary: `${move === 'undo' ? 'Undid' : 'Redid'} the diagram's styling "${styling?.instruction}".`,
    redo_to: move === 'undo' ? current.version : target.redo_to,
  };
}

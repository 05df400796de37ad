import type { Token, Tokens } from 'marked';
import { oneLine } from '../../plain-text.js';
import { readDiff, type FileDiff } from './read-diff.js';
import { DIFF_MARK, takeDiffs } from './take-diffs.js';

export interface PlanItem {
  title: string;
  /** Its words. Beside a diff they describe it; alone they are work for the agent. */
  text: string;
  diffs: FileDiff[];
}

export interface ChangePlan {
  title: string;
  /** What introduces the items, and asks for nothing. */
  context: string;
  items: PlanItem[];
}

const MOST_ITEMS = 100;
const BACKGROUND =
  /^\W*(context|background|summary|overview|goals?|motivation|why|rationale|notes?|risks?|out of scope)\W*$/i;

/**
 * A heading, an entry of a list of steps, and whatever follows a diff each begin an item. Text is context only where
 * it plainly is: under the title, under a heading such as "Background", or before a list of steps.
 */
export async function readPlan(markdown: string): Promise<ChangePlan> {
  const { text, diffs } = takeDiffs(markdown);
  const tokens = (await import('marked')).Lexer.lex(text).filter(({ type }) => type !== 'space' && type !== 'hr');
  const [first] = tokens;
  const isTitled = first?.type === 'heading' && tokens.filter((token) => depthOf(token) <= depthOf(first)).length === 1;
  const context: string[] = [];
  const parts: string[] = [];
  let open = '';
  let isBackground = false;
  const close = (into: string[]): void => {
    if (open.trim()) into.push(open.trim());
    open = '';
  };
  const hasDiff = (words: string): boolean => words.search(DIFF_MARK) >= 0;
  const closeAtHeading = (next?: Token): void => {
    const isLeadIn =
      next &&
      ((/^#+ [^\n]*$/.test(open.trim()) && depthOf(next) > open.trim().indexOf(' ')) ||
        (isTitled && parts.length === 0 && !open.startsWith('#')));
    close(!hasDiff(open) && (isBackground || isLeadIn) ? context : parts);
  };

  for (const token of tokens.slice(isTitled ? 1 : 0)) {
    if (token.type === 'heading') {
      closeAtHeading(token);
      const { depth, text: heading } = token as Tokens.Heading;
      isBackground = BACKGROUND.test(heading);
      open = `${'#'.repeat(depth)} ${heading}`;
    } else if (token.type === 'list' && isSteps(token as Tokens.List, open, isBackground)) {
      close(hasDiff(open) ? parts : context);
      for (const item of (token as Tokens.List).items) {
        close(parts);
        open = item.text;
      }
    } else {
      if (hasDiff(open) && token.raw.trim().replace(DIFF_MARK, '')) close(parts);
      open += `\n\n${token.raw.trim()}`;
    }
  }
  closeAtHeading();

  const title = isTitled ? oneLine((first as Tokens.Heading).text, 72) : '';
  if (parts.length === 0 && title && context.length === 0) parts.push((first as Tokens.Heading).text);
  if (parts.length === 0) throw new Error('The change plan asks for nothing. Give it a diff, or say what to change.');
  if (parts.length > MOST_ITEMS)
    throw new Error(`The change plan has ${parts.length} items; the most is ${MOST_ITEMS}.`);
  const items = parts.map((part, index) => itemOf(part, diffs, index + 1));
  return { title: title || oneLine(items[0]?.title ?? '', 72), context: context.join('\n\n'), items };
}

const depthOf = (token: Token): number => (token.type === 'heading' ? (token as Tokens.Heading).depth : Infinity);

/** Bullets under a sentence are its details. Numbers, boxes, and bullets that stand alone or hold diffs are steps. */
function isSteps({ ordered, items, raw }: Tokens.List, before: string, isBackground: boolean): boolean {
  if (raw.search(DIFF_MARK) >= 0) return true;
  const standsAlone = /^\s*(#+ \W*(steps|changes|tasks|plan|to ?do)\W*)?$/i.test(before) || /\uE001\s*$/.test(before);
  return !isBackground && (ordered || items.some(({ task }) => task) || standsAlone);
}

function itemOf(part: string, all: string[][], number: number): PlanItem {
  const text = part.replace(DIFF_MARK, '').trim();
  const diffs = [...part.matchAll(DIFF_MARK)].flatMap(([, index]) => {
    try {
      return readDiff(all[Number(index)] ?? []);
    } catch (error) {
      throw new Error(`The diff of item ${number} cannot be used: ${(error as Error).message}.`, { cause: error });
    }
  });
  const opening = text
    .split('\n')[0]
    ?.replace(/^(#+ +)?(\d+[.)] +)?/, '')
    .replace(/:$/, '');
  return {
    title: oneLine(opening || `Change ${diffs.map(({ from, to }) => to ?? from).join(', ')}`, 120),
    text,
    diffs,
  };
}

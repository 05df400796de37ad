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

interface Part {
  text: string;
  isContext?: boolean;
  isIntroduction?: boolean;
  isStep?: boolean;
}

const MOST_ITEMS = 100;
const STEPS = /^#+ \W*(steps|changes|tasks|plan|to ?do)\W*$/i;
const BACKGROUND =
  /^\W*(context|background|summary|overview|goals?|motivation|why|rationale|notes?|risks?|out of scope)\W*$/i;

/** Throws what keeps it from being applied at all. */
export async function readPlan(markdown: string): Promise<ChangePlan> {
  const { text, diffs } = takeDiffs(markdown);
  const tokens = (await import('marked')).Lexer.lex(text).filter(({ type }) => type !== 'space' && type !== 'hr');
  const [first] = tokens;
  const isTitle = first?.type === 'heading' && tokens.filter((token) => depthOf(token) <= depthOf(first)).length === 1;
  const heading = isTitle ? (first as Tokens.Heading).text : '';
  const parts = isTitle && tokens.length === 1 ? [{ text: heading }] : partsOf(tokens.slice(isTitle ? 1 : 0), isTitle);

  const isContext = (part: Part): boolean => part.isContext === true && !hasDiff(part.text);
  const asked = parts.filter((part) => !isContext(part));
  if (asked.length === 0) throw new Error('The change plan asks for nothing. Give it a diff, or say what to change.');
  if (asked.length > MOST_ITEMS)
    throw new Error(`The change plan has ${asked.length} items; the most is ${MOST_ITEMS}.`);
  const items = asked.map((part, index) => itemOf(part.text, diffs, index + 1));
  const context = parts.filter(isContext).map((part) => part.text.trim());
  return { title: oneLine(heading || (items[0]?.title ?? ''), 72), context: context.join('\n\n'), items };
}

/**
 * A heading, an entry of a list of steps, and whatever follows a diff each begin a part. One is context only where it
 * plainly is: between the title and a heading, under a heading such as "Background", or leading into steps.
 */
function partsOf(tokens: Token[], isTitled: boolean): Part[] {
  const parts: Part[] = [];
  for (const [index, token] of tokens.entries()) {
    const open = parts.at(-1);
    if (token.type === 'heading') {
      const { depth, text } = token as Tokens.Heading;
      const previous = tokens[index - 1];
      if (open && previous && (open.isIntroduction || depthOf(previous) < depth)) open.isContext = true;
      parts.push({ text: `${'#'.repeat(depth)} ${text}`, isContext: BACKGROUND.test(text) });
    } else if (token.type === 'list' && isSteps(token as Tokens.List, open)) {
      if (open && !open.isStep) open.isContext = true;
      for (const { text } of (token as Tokens.List).items) parts.push({ text, isStep: true });
    } else if (!open || (hasDiff(open.text) && token.raw.trim().replace(DIFF_MARK, ''))) {
      parts.push({ text: token.raw.trim(), isIntroduction: isTitled && !open });
    } else open.text += `\n\n${token.raw.trim()}`;
  }
  return parts.filter(({ text }) => text.trim());
}

const hasDiff = (text: string): boolean => text.search(DIFF_MARK) >= 0;
const depthOf = (token: Token): number => (token.type === 'heading' ? (token as Tokens.Heading).depth : Infinity);

/** Bullets under a sentence are its details. Numbers, boxes, and bullets that stand alone or hold diffs are steps. */
function isSteps({ ordered, items, raw }: Tokens.List, open: Part | undefined): boolean {
  if (!open || open.isStep || hasDiff(raw) || hasDiff(open.text)) return true;
  return !open.isContext && (ordered || items.some(({ task }) => task) || STEPS.test(open.text));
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

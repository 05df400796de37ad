import type { Document } from '../documents/fields.js';
import type { Passage, Topic } from './shapes.js';

const MOST_CHARACTERS = 900;
/** A shorter line with no full stop is taken for the heading of what follows. */
const HEADING = /^(#{1,6} .*|.{0,79}[^\p{P}\d|])$/u;
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}]){1,40}`, 'gu');
const EMPTY_WORDS = new Set(
  `a about an and any are as at be been but by can could did do does for from had has have how i if in is it its many much
  of on or our s should so than that the their there these they this to was we were what when where which who why will
  with would you`.split(/\s+/),
);

interface Entry extends Passage {
  id: number;
  heading: string;
}

/** For each question, the passages that share most of its rarer words (BM25). Each is a stretch of its source. */
export async function rankPassages(documents: Document[], questions: string[], most: number): Promise<Topic[]> {
  const [{ default: MiniSearch }, { stemmer }] = await Promise.all([import('minisearch'), import('stemmer')]);
  const tokenize = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
  const asked = new Set(
    questions.flatMap((question) =>
      tokenize(question.normalize())
        .filter((word) => !EMPTY_WORDS.has(word))
        .map(stemmer),
    ),
  );
  const index = new MiniSearch<Entry>({
    fields: ['text', 'heading'],
    tokenize,
    // No other word will be looked for, so the index stays small.
    processTerm(word) {
      const term = stemmer(word);
      return asked.has(term) && !EMPTY_WORDS.has(word) ? term : null;
    },
  });
  const entries = documents.flatMap(passagesOf).map((entry, id) => ({ ...entry, id }));
  await index.addAllAsync(entries, { chunkSize: 500 });
  return questions.map((question) => {
    const best = index.search(question.normalize()).flatMap(({ id }) => entries[id as number] ?? []);
    return { question, passages: best.slice(0, most).map(({ source, text }) => ({ source, text })) };
  });
}

/** Each paragraph, and each row of a Markdown table. */
function passagesOf({ source, text }: Document): Omit<Entry, 'id'>[] {
  const paragraphs = text
    .replace(/^\|[-:| ]+$/gm, '')
    .replace(/^(#{1,6} |\|).*$/gm, '\n$&\n')
    .split(/\n{2,}/)
    .map((each) => each.trim())
    .filter(Boolean);
  const isHeading = (at: number): boolean => {
    const [own = '', next] = [paragraphs[at], paragraphs[at + 1]];
    return HEADING.test(own) && (own.startsWith('#') || (next !== undefined && !HEADING.test(next)));
  };
  let heading = '';
  return paragraphs.flatMap((paragraph, at) => {
    if (!isHeading(at)) return piecesOf(paragraph.replaceAll('\n', ' ')).map((text) => ({ source, heading, text }));
    heading = paragraph;
    return [];
  });
}

/** Cut after a sentence where that can be done, and else between words. */
function piecesOf(paragraph: string): string[] {
  const pieces: string[] = [];
  for (let from = 0; from < paragraph.length;) {
    const window = paragraph.slice(from, from + MOST_CHARACTERS);
    const isLast = from + window.length === paragraph.length;
    const piece = isLast
      ? window
      : ((/^.*(?:[.!?] |[。！？])/s.exec(window) ?? /^.* /s.exec(window))?.[0] ?? window.replace(/\p{Cs}$/u, ''));
    pieces.push(piece.trim());
    from += piece.length;
  }
  return pieces;
}

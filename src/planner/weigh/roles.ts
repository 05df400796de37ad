// A prompt as one question sees it: whose cue each word is. These signs know no word of substance, so they hold for any capsule.
import type { Question } from '../../domain/capsule/schema.js';
import { cuesOf } from '../extract/cues.js';
import type { PromptText } from '../extract/prompt-text.js';
import { termsOf } from '../language/terms.js';
import { beyond, upTo, type Side, type Signs } from './surroundings.js';
import { indexesOf, isSmall, SENTENCE_MARK, type Token } from './tokens.js';

const OF_A_QUESTION = /^(?:CUE|RIVAL|OTHER|ASKED|ELSEWHERE)$/;

export class Roles {
  /** By question, the tokens that are its cues, and the terms in which it is asked. */
  private readonly marks: Map<Question, { cues: number[]; terms: Set<string> }>;

  constructor(
    private readonly prompt: PromptText,
    private readonly tokens: readonly Token[],
    questions: readonly Question[],
  ) {
    this.marks = new Map(
      questions.map((question) => {
        const spans = cuesOf(question, questions).flatMap((cue) => prompt.find(cue));
        const cues = spans.flatMap((span) => indexesOf(span, tokens));
        return [question, { cues, terms: new Set(termsOf(question.prompt ?? '')) }];
      }),
    );
  }

  /** One for each token. */
  seenBy(question: Question): string[] {
    const own = this.marks.get(question);
    const others = [...this.marks].filter(([other]) => other !== question);
    return this.tokens.map((token, at) => {
      const [cued] = others.find(([, { cues }]) => cues.includes(at)) ?? [];
      const cue = own?.cues.includes(at) ? 'CUE' : cued && (cued.type === question.type ? 'RIVAL' : 'OTHER');
      if (isSmall(token)) return cue?.toLowerCase() ?? token.word;
      if (cue) return cue;
      if (this.prompt.isOwn(token.text)) return 'OWN';
      const isAsked = own?.terms.has(token.term) === true;
      if (isAsked === others.some(([, { terms }]) => terms.has(token.term))) return token.shape;
      return isAsked ? 'ASKED' : 'ELSEWHERE';
    });
  }
}

/** `hasRival`: another question takes the same type of value. */
export function roleSigns(roles: readonly string[], at: number, side: Side, hasRival: boolean): Signs {
  const outside = beyond(roles, at, side);
  const [one = '|', two = '|', three = '|'] = outside;
  const sentence = upTo(outside, (role) => SENTENCE_MARK.test(role));
  const nearest = outside.findIndex((role) => OF_A_QUESTION.test(role));
  const strangers = sentence.filter((role) => role.startsWith('word'));
  return [
    `role ${one}`,
    `role ${one} ${two}`,
    `role ${one} ${two} ${three}`,
    `role edge ${roles[at]} ${one}`,
    `nearest ${outside[nearest] ?? '|'} ${nearest > sentence.length ? 'cut' : Math.min(nearest, 6)}`,
    `nearest ${sentence[nearest] ?? '|'}, rival ${hasRival}`,
    `sentence has cue ${sentence.includes('CUE')}, own ${sentence.includes('OWN')}`,
    `sentence has strangers ${Math.min(strangers.length, 4)}`,
  ].map((sign) => side + sign);
}

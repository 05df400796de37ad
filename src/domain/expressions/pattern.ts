import { RE2JS } from 're2js';
import { LIMITS } from '../limits.js';
import { RecentMap } from '../recent-map.js';
import { messageOf } from '../refusal.js';
import { charge, ExpressionError } from './meter.js';

const compiled = new RecentMap<string, RE2JS>(500);

/** RE2 never backtracks, so no pattern can stall the process. */
export function compilePattern(pattern: string): RE2JS {
  return compiled.obtain(pattern, () => {
    if (pattern.length > LIMITS.patternCharacters) {
      throw new ExpressionError(`a pattern may have at most ${LIMITS.patternCharacters} characters`);
    }
    try {
      const program = RE2JS.compile(pattern);
      charge(program.programSize() * 100);
      return program;
    } catch (error) {
      if (error instanceof ExpressionError) throw error;
      throw new ExpressionError(`not an RE2 pattern (no lookaround or backreferences): ${messageOf(error)}`);
    }
  });
}

/** The first match: its first group where it has one. */
export function firstMatch(pattern: string, text: string): string | undefined {
  const program = compilePattern(pattern);
  charge((text.length * program.programSize()) / 8);
  const matcher = program.matcher(text);
  return matcher.find() ? (matcher.group(Math.min(1, matcher.groupCount())) ?? '') : undefined;
}

export function matches(pattern: string, text: string): boolean {
  return firstMatch(pattern, text) !== undefined;
}

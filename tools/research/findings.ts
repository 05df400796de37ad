import { isSubstantial, type Sources } from './quotations.js';
import type { Finding, Research } from './shapes.js';

/** Numbers the claims whose quotation is in a source that their researcher was shown, and drops the others. */
export function checkClaims({ topics, claims }: Research, sources: Sources): { findings: Finding[]; dropped: number } {
  let [kept, dropped] = [0, 0];
  const findings = topics.map(({ question, passages }, at) => {
    const shown = [...new Set(passages.map(({ source }) => source))];
    const evidence = (claims[at] ?? []).flatMap(({ claim, quotation }) => {
      const found = isSubstantial(quotation) ? sources.find(quotation, shown) : undefined;
      if (found) return [{ id: String(++kept), claim, quotation: found.text, source: found.source }];
      dropped++;
      return [];
    });
    return { id: `Q${at + 1}`, question, evidence };
  });
  return { findings, dropped };
}

import type { Reading } from './reading.js';

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** One comma before three digits groups thousands in some countries, and starts the decimals in others. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

function withoutGrouping(text: string): string {
  if (/^[+-]?\d{1,3}(,\d{3})+\.\d+$|^[+-]?\d{1,3}(,\d{3}){2,}$/.test(text)) return text.replaceAll(',', '');
  if (/^[+-]?\d{1,3}(\.\d{3})+,\d+$|^[+-]?\d{1,3}(\.\d{3}){2,}$/.test(text))
    return text.replaceAll('.', '').replace(',', '.');
  if (/^[+-]?\d{1,3}([ '_]\d{3})+([.,]\d+)?$/.test(text)) return text.replace(/[ '_]/g, '').replace(',', '.');
  return text.replace(',', '.');
}

export function readNumber(typed: string): Reading<number> {
  const text = typed.normalize('NFKC').replace('−', '-');
  if (AMBIGUOUS.test(text)) {
    return {
      fault: `"${text}" could be ${text.replace(',', '')} or ${text.replace(',', '.')}; write the one that you mean`,
    };
  }
  const plain = withoutGrouping(text);
  if (text.length > 100 || !PLAIN.test(plain)) return { fault: 'write a number, such as 42 or 3.5' };
  const value = Number(plain) + 0;
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? { value } : { fault: 'is too large to be kept exactly' };
}

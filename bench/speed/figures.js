/** By nearest rank, so it is always one of the samples. */
export function percentile(samples, fraction) {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * fraction) - 1];
}

export const median = (samples) => percentile(samples, 0.5);

export function figure(value, digits = 0) {
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function range(samples, digits) {
  return `${figure(Math.min(...samples), digits)} to ${figure(Math.max(...samples), digits)}`;
}

export const verdict = (isMet) => (isMet ? 'met' : '**missed**');

/** In Markdown. */
export function printTable(head, rows) {
  const widths = head.map((_, column) => Math.max(3, ...[head, ...rows].map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |\n`;
  console.log([head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join(''));
}

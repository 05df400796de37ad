import { markdownLink, markdownText } from '../markdown-text.js';
import { RULES_THAT_NEED_A_BROWSER } from './check-accessibility.js';
import type { Finding } from './finding.js';

export interface Verdict {
  passed: string[];
  faults: string[];
  warnings: string[];
}

export function verdictOf(findings: readonly Finding[]): Verdict {
  const lines = (kind: 'fault' | 'warning'): string[] =>
    findings.flatMap(({ check, [kind]: text }) => (text ? [`${check}: ${text}`] : []));
  const failed = new Set(findings.filter(({ fault }) => fault).map(({ check }) => check));
  const passed = [...new Set(findings.map(({ check }) => check))].filter((check) => !failed.has(check));
  return { passed, faults: lines('fault'), warnings: lines('warning') };
}

/** In Markdown. What it quotes of the site or the plan stays text. */
export function reportOf(title: string, url: string, { passed, faults, warnings }: Verdict): string {
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [`## ${heading}`, lines.map((line) => `- ${markdownText(line)}`).join('\n')] : [];
  const limits = passed.includes('accessibility') || faults.some((fault) => fault.startsWith('accessibility'));
  return `${[
    `# Quality check of ${markdownText(title)}`,
    `${markdownLink(url)} is ${faults.length > 0 ? '**not** as planned' : 'as planned'}.`,
    ...section('Faults', faults),
    ...section('Warnings', warnings),
    ...section('Passed', passed),
    '## Not checked',
    limits
      ? 'axe-core judged the HTML with no styles and no scripts. These of its rules need a browser, and did not run: ' +
        `${RULES_THAT_NEED_A_BROWSER.join(', ')}.`
      : 'Accessibility.',
  ].join('\n\n')}\n`;
}

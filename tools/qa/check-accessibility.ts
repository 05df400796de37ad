import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Finding } from './finding.js';
import type { Page } from './visitor.js';

/** axe-core's, the least first. */
export const IMPACTS = ['minor', 'moderate', 'serious', 'critical'] as const;
export type Impact = (typeof IMPACTS)[number];

/** They judge colours, sizes or scrolling, which only a browser computes. */
export const RULES_THAT_NEED_A_BROWSER = [
  'color-contrast',
  'link-in-text-block',
  'target-size',
  'scrollable-region-focusable',
  'no-autoplay-audio',
  'frame-tested',
];

const MOST_PAGES = 10;
const HEAP_MB = 512;
const Violations = z.array(
  z.object({ url: z.string(), rule: z.string(), impact: z.enum(IMPACTS), help: z.string(), element: z.string() }),
);
/** Each thread holds a DOM. */
const inTurn = pLimit(2);

/** One finding for each rule that is broken. With no `failsOn`, none is a fault. */
export async function checkAccessibility(
  pages: readonly Page[],
  failsOn: Impact | undefined,
  signal: AbortSignal,
): Promise<Finding[]> {
  const check = 'accessibility';
  const violations = await inTurn(() => runAxe(pages.slice(0, MOST_PAGES), signal));
  const firstOfEach = violations.filter(({ rule }, at) => violations.findIndex((other) => other.rule === rule) === at);
  const findings = firstOfEach.map(({ rule, impact, help, element, url }): Finding => {
    const others = violations.filter((other) => other.rule === rule).length - 1;
    const problem = `${help} (${rule}, ${impact}): ${element} on ${url}${others > 0 ? ` and ${others} more` : ''}`;
    const fails = failsOn !== undefined && IMPACTS.indexOf(impact) >= IMPACTS.indexOf(failsOn);
    return { check, [fails ? 'fault' : 'warning']: problem };
  });
  if (pages.length > MOST_PAGES) findings.push({ check, warning: `only the first ${MOST_PAGES} pages were judged` });
  return [{ check }, ...findings];
}

/** In a thread that ends with the check, so that the service neither waits for a large page nor keeps the memory. */
async function runAxe(pages: readonly Page[], signal: AbortSignal): Promise<z.infer<typeof Violations>> {
  const worker = new Worker(new URL('axe-worker.js', import.meta.url), {
    workerData: { pages: pages.map(({ url, html }) => ({ url, html })), skippedRules: RULES_THAT_NEED_A_BROWSER },
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  try {
    return Violations.parse((await once(worker, 'message', { signal }))[0]);
  } finally {
    await worker.terminate();
  }
}

import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { chromium } from 'playwright-core';
import { chromiumPath } from './chromium.js';
import { PATIENCE_MS } from './until.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
/** A rule's impact is fixed, so the lesser ones could never fail a test, and are not run. */
const RUN_AXE = `axe.run({
  resultTypes: ['violations'],
  selectors: false,
  rules: Object.fromEntries(
    axe._audit.rules.filter(({ impact }) => ['minor', 'moderate'].includes(impact)).map(({ id }) => [id, { enabled: false }]),
  ),
})`;
export const WIDE = { width: 1280, height: 800 };
export const NARROW = { width: 390, height: 844 };

/** Each window would draw its address bar's menus as two web pages, which cost as much as the page under test. */
const UNSEEN_FEATURES = 'WebUIOmniboxPopup,WebUIOmniboxAimPopup';

async function launch() {
  const executablePath = await chromiumPath();
  // Chromium reads only the last such switch, so ours must repeat Playwright's, which only a launch tells.
  const plain = await chromium.launchServer({ executablePath, host: '127.0.0.1' });
  const disabled = plain.process().spawnargs.find((arg) => arg.startsWith('--disable-features='));
  await plain.kill();
  return chromium.launch({ executablePath, args: [`${disabled},${UNSEEN_FEATURES}`, '--disable-gpu'] });
}

/** A real Chromium. A test fails if a page throws, opens a dialog, or breaks the content security policy. */
export function useBrowser(system) {
  let browser;
  const faults = [];
  beforeAll(async () => void (browser = await launch()), 600_000);
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  /** Opens a path, signed in with the key of `as`; with `as: null`, signed out. */
  return async (path, { as = system.api, ...options } = {}) => {
    const context = await browser.newContext({
      viewport: WIDE,
      reducedMotion: 'reduce',
      baseURL: system.api.url,
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`));
    page.on('console', (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
    if (as) await page.addInitScript(`if (origin !== 'null') localStorage['launchgate.key'] ??= '${as.key}'`);
    await page.goto(path);
    return page;
  };
}

/**
 * Wide and light, then narrow and dark: axe finds nothing serious, and nothing overflows sideways.
 * With SCREENSHOTS set to a folder, each is saved there.
 */
export async function expectUsable(page, name) {
  if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(AXE);
  for (const [look, viewport, colorScheme] of [
    ['narrow', NARROW, 'dark'],
    ['wide', WIDE, 'light'],
  ]) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor({ state: 'attached' });
    await page.getByRole('status', { name: 'Loading' }).first().waitFor({ state: 'detached' });
    await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))');
    const { violations } = await page.evaluate(RUN_AXE);
    if (process.env.SCREENSHOTS) {
      mkdirSync(process.env.SCREENSHOTS, { recursive: true });
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${look}.png`),
        fullPage: true,
        caret: 'initial',
      });
    }
    const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    const found = serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${name}, ${look}: ${id}: ${html.slice(0, 200)} ${failureSummary}`),
    );
    expect(found).toEqual([]);
    expect([name, look, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([
      name,
      look,
      viewport.width,
    ]);
  }
}

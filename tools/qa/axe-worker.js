// Runs axe-core over pages that are already fetched. No script of a page runs, and nothing that it names is loaded.
import { parentPort, workerData } from 'node:worker_threads';
import axe from 'axe-core';
import { JSDOM, VirtualConsole } from 'jsdom';

const rules = Object.fromEntries(workerData.skippedRules.map((id) => [id, { enabled: false }]));
const found = [];
for (const { url, html } of workerData.pages) {
  const { window } = new JSDOM(html, { url, runScripts: 'outside-only', virtualConsole: new VirtualConsole() });
  // jsdom matches every rule of a stylesheet against every element, which takes many seconds for a theme's.
  for (const style of window.document.querySelectorAll('style')) style.remove();
  window.eval(axe.source);
  const options = { rules, resultTypes: ['violations'], preload: false, iframes: false };
  const { violations } = await window.axe.run(window.document, options);
  for (const { id, impact, help, nodes } of violations) {
    found.push({ url, rule: id, impact, help, element: String(nodes[0].target) });
  }
  window.close();
}
parentPort.postMessage(found);

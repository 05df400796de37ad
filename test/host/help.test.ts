import { execFileSync } from 'node:child_process';
import { expect, it } from '@jest/globals';
import { BIN } from '../../src/platform/package-root.js';

const HOOK = `import { writeSync } from 'node:fs';
export function load(url, context, next) { writeSync(1, url + '\\n'); return next(url, context); }`;
const asModule = (source) => `data:text/javascript,${encodeURIComponent(source)}`;

it('--help loads only small packages, which is what keeps it quick', () => {
  const register = asModule(`import { register } from 'node:module'; register(${JSON.stringify(asModule(HOOK))});`);
  const args = ['--import', register, BIN, '--help'];
  const printed = execFileSync(process.execPath, args, { encoding: 'utf8' });
  const packages = new Set([...printed.matchAll(/node_modules\/([^/]+)/g)].map(([, name]) => name));
  expect([...packages].sort()).toEqual(['commander', 'eventsource-parser', 'fastest-levenshtein', 'openapi-fetch']);
});

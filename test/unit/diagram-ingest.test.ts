import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { ingest } from '../../tools/diagram/ingest/repository.js';

const scratch = mkdtempSync(join(tmpdir(), 'launchgate-ingest-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function repository(files) {
  const root = mkdtempSync(join(scratch, 'repo-'));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  return root;
}
const arrowsOf = async (root) => (await ingest(root, '')).graph.arrows.map(({ from, to }) => `${from} > ${to}`).sort();

it.each([
  [
    'JavaScript',
    { 'a.ts': "import x from './lib';\nimport 'left-pad';", 'b.cjs': 'require("./a.js")', 'lib/index.js': '' },
    ['a > lib', 'b > a'],
  ],
  [
    'Python',
    { 'app/a.py': 'import os\r\nfrom . import b\r\n', 'app/b.py': 'from app.c import thing', 'app/c.py': '' },
    ['app/a > app/b', 'app/b > app/c'],
  ],
  [
    'Go',
    { 'go.mod': 'module x.io/m', 'cmd/main.go': 'import (\n\t"fmt"\n\ts "x.io/m/store"\n)', 'store/a.go': '' },
    ['cmd > store'],
  ],
  ['a Compose file with a BOM', { 'compose.yml': '\ufeffservices:\r\n  a: { depends_on: [b] }\r\n  b:' }, ['a > b']],
])('reads %s', async (_, files, arrows) => expect(await arrowsOf(repository(files))).toEqual(arrows));

it('draws many files as their folders', async () => {
  const pages = Array.from({ length: 30 }, (_, at) => [`src/web/${at}.ts`, "import '../core/a.js'"]);
  const root = repository({ ...Object.fromEntries(pages), 'src/core/a.ts': '' });
  expect(await arrowsOf(root)).toEqual(['src/web > src/core']);
});

it('follows no link out of the repository', async () => {
  const outside = repository({ 'compose.yaml': 'services: { a: {} }', 'a.js': "import './b.js'", 'b.js': '' });
  const root = repository({});
  symlinkSync(join(outside, 'compose.yaml'), join(root, 'compose.yaml'));
  symlinkSync(outside, join(root, 'src'));
  await expect(ingest(root, '')).rejects.toThrow('has no Compose file, and no JavaScript');
});

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { Random } from '../chaos/random.js';

const FILES = 2000;
const LINES = 150;
const SUBJECTS = [
  'Add a field',
  'Fix the total',
  'Rename a step',
  'minor tweak',
  'Handle an empty cart',
  'Fix it again',
];

/** A packed repository of 2,000 files. Each commit edits three, mostly of the same few, and now and then adds a fault. */
export async function makeHistory(folder, commits) {
  execFileSync('git', ['init', '--quiet', '--initial-branch=main', folder]);
  const git = spawn('git', ['fast-import', '--quiet'], { cwd: folder, stdio: ['pipe', 'inherit', 'inherit'] });
  Readable.from(stream(commits)).pipe(git.stdin);
  const [code] = await once(git, 'exit');
  if (code !== 0) throw new Error(`git fast-import exited with ${code}`);
}

function* stream(commits) {
  const random = new Random(1, 'history');
  const below = (count) => random.between(0, count - 1);
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const line = (index) => {
    const source = index % 4 === 0 ? `db.query('SELECT * FROM t${below(1e4)} WHERE id = $1', ` : `load${below(1e4)}(`;
    return `export const value${below(1e9)} = await ${source}[${below(1e6)}]);`;
  };
  const token = () => ['ghp', Array.from({ length: 36 }, () => below(36).toString(36)).join('')].join('_');
  const files = Array.from({ length: FILES }, (_, index) => Array.from({ length: LINES }, () => line(index)));
  const entry = (index) =>
    `M 100644 inline src/part${index % 50}/file${index}.ts\n${data(`${files[index].join('\n')}\n`)}`;

  for (let number = 0, time = 1_600_000_000; number < commits; number++) {
    time += random.oneIn(2) ? 60 : below(40_000);
    const author = Math.floor(number / 7) % 12;
    yield `commit refs/heads/main\ncommitter Author <${author}@example.com> ${time} +0000\n${data(SUBJECTS[below(SUBJECTS.length)])}`;
    const edited = number === 0 ? [...files.keys()] : [0, 1, 2].map(() => Math.floor((below(1e6) / 1e6) ** 4 * FILES));
    for (const index of edited) {
      for (let edits = below(8); edits >= 0; edits--) files[index][below(LINES)] = line(index);
      if (random.oneIn(500)) files[index].push(random.oneIn(2) ? `const key = '${token()}';` : 'eval(input);');
      yield entry(index);
    }
  }
}

import { execFileSync } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';

export const AUTHOR = 'Test Author';

/** Made at run time, so that no file of this project looks like a leak. */
export const fakeToken = () => ['ghp', randomBytes(18).toString('hex')].join('_');

/** A real git repository in `parent`, with these files as its first commit. Its commits are a minute apart. */
export class TestRepository {
  readonly path: string;
  private time = Date.parse('2026-01-01T09:00:00Z');

  constructor(parent: string, files = { 'README.md': '# Shop\n' } as Record<string, string | Buffer>) {
    this.path = join(parent, `shop-${randomUUID().slice(0, 8)}`);
    mkdirSync(this.path, { recursive: true });
    this.git('init', '--quiet', '--initial-branch=main');
    this.commit('Begin', files);
  }

  git(...args: string[]) {
    const date = new Date(this.time).toISOString();
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const identity = ['-c', `user.name=${AUTHOR}`, '-c', 'user.email=author@example.com'];
    return execFileSync('git', [...identity, ...args], { cwd: this.path, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  /** Null deletes a file. */
  write(files: Record<string, string | Buffer | null>) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.path, name);
      mkdirSync(dirname(path), { recursive: true });
      if (content === null) rmSync(path);
      else writeFileSync(path, content);
    }
  }

  commit(message: string, files = {}) {
    this.time += 60_000;
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this.head();
  }

  head = () => this.git('rev-parse', 'HEAD');
  read = (name: string) => readFileSync(join(this.path, name), 'utf8');

  /** Has every setting by which git starts a program write a file instead. Gives a test of whether one has. */
  setTraps() {
    const [trap, sprung] = [`${this.path}.trap`, `${this.path}.sprung`];
    writeFileSync(trap, `#!/bin/sh\necho "$0" >> '${sprung}'\ncat\n`, { mode: 0o755 });
    this.commit('Add attributes', {
      '.gitattributes': '*.js diff=trap merge=trap\n*.dat filter=a=b\n',
      'x.dat': 'x\n',
    });
    for (const hook of ['post-checkout', 'post-merge', 'post-index-change', 'reference-transaction'])
      writeFileSync(join(this.path, '.git', 'hooks', hook), readFileSync(trap), { mode: 0o755 });
    const programs = ['core.fsmonitor', 'core.pager', 'diff.external', 'diff.trap.textconv', 'diff.trap.command'];
    for (const key of [...programs, 'filter.a=b.clean', 'filter.a=b.smudge', 'merge.trap.driver', 'gpg.program'])
      this.git('config', key, trap);
    for (const key of ['log.showSignature', 'merge.verifySignatures', 'filter.a=b.required'])
      this.git('config', key, 'true');
    return () => existsSync(sprung);
  }
}

/** Every row of every table, as text. */
export async function dumpOf(sql: (text: string) => Promise<{ name?: string; row?: string }[]>) {
  const tables = await sql("SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'");
  const rows = await sql(tables.map(({ name }) => `SELECT t::text AS row FROM "${name}" t`).join(' UNION ALL '));
  const text = rows.map(({ row }) => row).join('\n');
  return text.replace(/\\x([0-9a-f]+)/g, (_, hex) => Buffer.from(hex, 'hex').toString());
}

import type { Repository } from '../../repository/open-repository.js';
import { fieldsOf, streamGit } from '../../repository/stream-git.js';

export interface Commit {
  id: string;
  /** Tells authors apart, and names none. */
  author: number;
  /** When it was written, in ms. A rebase keeps that. */
  time: number;
  subject: string;
  /** By today's path, with the lines added and removed. A file that only moved is left out. */
  files: { path: string; lines: number; onlyAdds: boolean }[];
}

const MOST_FILES = 500;
const LATEST_TIME = Date.UTC(9999, 0);

/** The newest commits that lead to `head`, oldest first, with no merges. A first commit shows no files. */
export async function readLog(
  repository: Repository,
  head: string,
  { most, keeps, signal }: { most: number; keeps: (path: string) => boolean; signal?: AbortSignal },
): Promise<Commit[]> {
  const args = [
    ...['log', '--no-merges', `--max-count=${most}`, '-z', '--format=%H%x00%P%x00%ae%x00%at%x00%s', '--numstat'],
    ...[
      '--find-renames',
      '-l200',
      '--diff-algorithm=myers',
      '--no-ext-diff',
      '--no-textconv',
      '--no-color',
      head,
      '--',
    ],
  ];
  const fields = fieldsOf(streamGit(repository, args, { signal }));
  const next = async (): Promise<string> => ((await fields.next()).value as string | undefined) ?? '';
  const commits: Commit[] = [];
  const authors = new Map<string, number>();
  const todaysPaths = new Map<string, string>();
  let files: Commit['files'] | undefined;

  // Fields are read by position, so no message or file name can pass for anything else.
  for await (const field of fields) {
    const stat = /^\n?(\d+|-)\t(\d+|-)\t(.*)$/s.exec(field);
    if (!stat) {
      const [parents, email, seconds, subject] = [await next(), await next(), await next(), await next()];
      const author = authors.get(email) ?? authors.size;
      authors.set(email, author);
      const time = Math.min(Math.max(Number(seconds) * 1000 || 0, 0), LATEST_TIME);
      const commit: Commit = { id: field, author, time, subject, files: [] };
      commits.push(commit);
      files = parents ? commit.files : undefined;
      continue;
    }
    const [, added, removed, named] = stat;
    const [before, after] = named ? [named, named] : [await next(), await next()];
    const path = todaysPaths.get(after) ?? after;
    todaysPaths.set(before, path);
    const lines = Number(added) + Number(removed) || 0;
    if (files && lines > 0 && files.length < MOST_FILES && keeps(path))
      files.push({ path, lines, onlyAdds: removed === '0' });
  }
  return commits.reverse().sort((a, b) => a.time - b.time);
}

import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { Graph } from '../graph.js';
import { composeGraph } from './compose.js';
import { filesIn, textOf } from './files.js';
import { importGraph } from './imports.js';

const COMPOSE_FILE = /^(?:(?:docker|deploy|infra)\/)?(?:docker-)?compose\.ya?ml$/;

export interface Ingested {
  graph: Graph;
  from: string;
  notes: string[];
}

/** A folder's Compose file, else its imports, unless `request` asks for one of the two. `path` may be a Compose file. */
export async function ingest(path: string, request: string): Promise<Ingested> {
  if ((await stat(path)).isFile() && /\.ya?ml$/.test(path)) return fromCompose(dirname(path), basename(path));
  if (!(await stat(path)).isDirectory()) throw new Error(`${path} is neither a folder nor a Compose file.`);
  const asks = (words: RegExp): boolean => request.split(/\s/).some((word) => !word.includes('/') && words.test(word));
  const { files, isAll } = await filesIn(path);
  const compose = files.find((file) => COMPOSE_FILE.test(file));
  if (compose && !asks(/\b(?:imports?|modules|packages|code)\b/i)) return fromCompose(path, compose);
  if (!compose && asks(/\bcompose\b/i)) throw new Error(`${path} has no Compose file.`);

  const { graph, notes } = await importGraph(path, files);
  if (graph.arrows.length === 0) {
    const lacks = compose ? 'no' : 'no Compose file, and no';
    throw new Error(`${path} has ${lacks} JavaScript, TypeScript, Python or Go file that imports another.`);
  }
  return { graph, from: 'imports', notes: isAll ? notes : ['Not all of its folders were read.', ...notes] };
}

async function fromCompose(folder: string, file: string): Promise<Ingested> {
  const text = await textOf(folder, file);
  if (text === undefined) throw new Error(`${file} is larger than 512 KiB.`);
  return { graph: composeGraph(file, text), from: file, notes: [] };
}

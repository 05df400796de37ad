import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import { MIMEType } from 'node:util';
import { allowedUrl, type AddressRules } from '../guards/address-rules.js';
import { allowedPath, type AllowedFolders } from '../guards/allowed-path.js';
import { guardedRequest } from '../guards/guarded-request.js';
import type { Document } from './fields.js';
import type { DocumentSettings } from './settings.js';
import { textOf, type Format } from './text-of.js';

export const MOST_DOCUMENTS = 50;
const MOST_FOLDERS = 200;
const MOST_BYTES = 10 * 2 ** 20;

const BY_EXTENSION: Partial<Record<string, Format>> = {
  ...Object.fromEntries(['.md', '.markdown', '.txt', '.rst', '.csv'].map((extension) => [extension, 'text' as const])),
  '.html': 'html',
  '.htm': 'html',
  '.pdf': 'pdf',
};

const isAddress = (source: string): boolean => /^[a-z][a-z0-9+.-]*:\/\//i.test(source);
const formatOf = (path: string): Format | undefined => BY_EXTENSION[extname(path).toLowerCase()];

/** The files and addresses that the operator lets plans read. */
export class Library {
  private readonly folders: AllowedFolders;
  private readonly addresses: AddressRules;

  constructor({ folders, addresses }: DocumentSettings, configFolder: string) {
    const setting = 'mcpServers.documents.settings.folders';
    this.folders = { setting, folders: folders.map((folder) => resolve(configFolder, folder)) };
    this.addresses = addresses;
  }

  /** Each document that the sources name, once. It opens no file and reaches no address. */
  async list(sources: readonly string[]): Promise<string[]> {
    const found = new Set<string>();
    const walk = { folders: 0 };
    for (const source of sources) {
      const documents = isAddress(source) ? [allowedUrl(this.addresses, source).href] : await this.files(source, walk);
      if (documents.length === 0)
        throw new Error(`${source} is not a text, Markdown, HTML or PDF file, and holds none.`);
      for (const document of documents) found.add(document);
    }
    if (found.size > MOST_DOCUMENTS) throw new Error(`That is more than ${MOST_DOCUMENTS} documents. Name fewer.`);
    return [...found];
  }

  async read(source: string, signal: AbortSignal): Promise<Document> {
    const { bytes, format, charset } = await (isAddress(source) ? this.fetch(source, signal) : this.open(source));
    return {
      source,
      sha256: createHash('sha256').update(bytes).digest('hex'),
      ...(await textOf(bytes, format, charset)),
    };
  }

  /** In a folder, hidden entries and links are passed over. */
  private async files(path: string, walk: { folders: number }): Promise<string[]> {
    const real = await allowedPath(this.folders, path);
    if (!(await stat(real)).isDirectory()) return formatOf(real) ? [path] : [];
    if (++walk.folders > MOST_FOLDERS) throw new Error(`That is more than ${MOST_FOLDERS} folders. Name fewer.`);
    const entries = (await readdir(real, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'));
    const found: string[] = [];
    for (const entry of entries) {
      if (entry.isDirectory()) found.push(...(await this.files(join(path, entry.name), walk)));
      else if (entry.isFile() && formatOf(entry.name)) found.push(join(path, entry.name));
    }
    return found.sort();
  }

  private async open(path: string): Promise<Content> {
    const real = await allowedPath(this.folders, path);
    const [format, file] = [formatOf(real), await stat(real)];
    if (!format || !file.isFile()) throw new Error('It is not a text, Markdown, HTML or PDF file.');
    if (file.size > MOST_BYTES) throw new Error('It is larger than 10 MiB.');
    return { bytes: await readFile(real), format };
  }

  private async fetch(url: string, signal: AbortSignal): Promise<Content> {
    const request = { method: 'GET', url, signal, mostBytes: MOST_BYTES };
    const { status, headers, body: bytes } = await guardedRequest(this.addresses, request);
    if (status !== 200) throw new Error(`It answers HTTP ${status}.`);
    const { type, essence, params } = new MIMEType(headers['content-type'] ?? 'text/plain');
    const charset = params.get('charset') ?? undefined;
    if (essence === 'application/pdf') return { bytes, format: 'pdf' };
    if (essence === 'text/html' || essence === 'application/xhtml+xml') return { bytes, format: 'html', charset };
    if (type === 'text' || essence === 'application/json') return { bytes, format: 'text', charset };
    throw new Error(`It is ${essence}, and not text, HTML or PDF.`);
  }
}

interface Content {
  bytes: Buffer;
  format: Format;
  charset?: string;
}

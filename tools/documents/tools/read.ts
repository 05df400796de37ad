import pLimit from 'p-limit';
import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { Document, Unread } from '../fields.js';
import { MOST_DOCUMENTS, type Library } from '../library.js';

/** Of all documents together, so that they fit one result in any script. */
const MOST_CHARACTERS = 2_000_000;

const input = z.strictObject({
  sources: z
    .array(z.string().trim().min(1).max(2000))
    .min(1)
    .max(MOST_DOCUMENTS)
    .describe("Web addresses, and files in the operator's folders. list also takes a folder."),
});

export const list = defineTool({
  name: 'list',
  title: 'List documents',
  description: 'Lists the documents that these sources name, and fails if one is not allowed. It fetches nothing.',
  effect: 'read',
  input,
  output: z.object({ sources: z.array(z.string()) }),
  run: async ({ sources }, library: Library) => ({ sources: await library.list(sources) }),
});

export const read = defineTool({
  name: 'read',
  title: 'Read documents',
  description: 'Reads the text of web pages and of text, Markdown, HTML and PDF files. It fails if it can read none.',
  effect: 'read',
  openWorld: true,
  input,
  output: z.object({ documents: z.array(Document), unread: z.array(Unread) }),
  async run({ sources }, library: Library, call) {
    const attempt = async (source: string): Promise<Document | Unread> => {
      call.progress(`Reading ${source}`);
      return library.read(source, call.signal).catch((error: Error) => ({ source, reason: error.message }));
    };
    const documents: Document[] = [];
    const unread: Unread[] = [];
    let room = MOST_CHARACTERS;
    for (const each of await pLimit(4).map([...new Set(sources)], attempt)) {
      if ('reason' in each) unread.push(each);
      else if (each.text.length > room)
        unread.push({ source: each.source, reason: `It would take the text past ${MOST_CHARACTERS} characters.` });
      else {
        documents.push(each);
        room -= each.text.length;
      }
    }
    if (documents.length === 0)
      throw new Error(`Nothing could be read. ${unread.map(({ source, reason }) => `${source}: ${reason}`).join(' ')}`);
    return { documents, unread };
  },
});

import type { BuiltInContext, BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { Library } from './library.js';
import { DocumentSettings } from './settings.js';
import { list, read } from './tools/read.js';
import { writeCalendar } from './tools/write-calendar.js';
import { writeMarkdown } from './tools/write-markdown.js';
import { writePage } from './tools/write-page.js';

const TOOLS = [list, read, writeMarkdown, writeCalendar, writePage];

export function documentsServer({ configFolder }: BuiltInContext): BuiltInServer<DocumentSettings> {
  return {
    name: 'documents',
    description: 'Reads documents and web pages, and writes Markdown, HTML and calendar files.',
    settings: DocumentSettings,
    unattended: ['write_*'],
    createServer: (settings) => serverWith<Library>('documents', TOOLS, () => new Library(settings, configFolder)),
  };
}

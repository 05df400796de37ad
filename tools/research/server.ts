import { z } from 'zod';
import type { BuiltInServer } from '../built-in-server.js';
import { defineTool, serverWith } from '../define-tool.js';
import { fileName } from '../documents/fields.js';
import { checkClaims } from './findings.js';
import { rankPassages } from './passages.js';
import { Sources } from './quotations.js';
import { Report, ReportRequest } from './report.js';
import { Documents, Finding, Research, Topic } from './shapes.js';

const rank = defineTool({
  name: 'rank_passages',
  title: 'Rank passages',
  description: 'Finds, for each question, the passages of the documents that share most of its words.',
  effect: 'read',
  input: z.strictObject({
    documents: Documents,
    questions: z.array(z.string().min(1).max(2000)).min(1).max(20),
    limit: z.int().min(1).max(50).default(10).describe('Passages for each question.'),
  }),
  output: z.object({ topics: z.array(Topic) }),
  run: async ({ documents, questions, limit }) => ({ topics: await rankPassages(documents, questions, limit) }),
});

const check = defineTool({
  name: 'check_claims',
  title: 'Check claims',
  description: 'Keeps and numbers the claims whose quotation stands word for word in a source.',
  effect: 'read',
  input: Research,
  output: z.object({ findings: z.array(Finding), dropped: z.number() }),
  run: (research) => Promise.resolve(checkClaims(research, new Sources(research.documents))),
});

const write = defineTool({
  name: 'write_report',
  title: 'Write a research report',
  description:
    'Returns a report in Markdown. It checks every quotation against its source, and removes those that fail.',
  effect: 'read',
  input: ReportRequest.extend({ file: fileName }),
  output: z.object({ file: z.string(), quotations: z.object({ checked: z.number(), removed: z.number() }) }),
  run({ file, ...request }, _: unknown, call) {
    const { markdown, quotations } = new Report(request);
    call.attach({ name: `${file}.md`, mimeType: 'text/markdown', content: markdown });
    return Promise.resolve({ file: `${file}.md`, quotations });
  },
});

export const researchServer: BuiltInServer = {
  name: 'research',
  description: 'Finds the passages of given sources that answer a question, and checks quotations against them.',
  unattended: ['*'],
  createServer: () => serverWith('research', [rank, check, write], () => undefined),
};

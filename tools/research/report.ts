import { z } from 'zod';
import { Unread } from '../documents/fields.js';
import { markdownLink, markdownText } from '../markdown-text.js';
import { checkClaims } from './findings.js';
import { Prose } from './prose.js';
import { Sources } from './quotations.js';
import { Research, type Finding, type Passage, type Topic } from './shapes.js';

const MOST_EXTRACTS = 5;

export const ReportRequest = Research.extend({
  title: z.string().min(1),
  unread: z.array(Unread).default([]),
  model: z.string().optional().describe('The name of the model that was asked, if one was.'),
  critique: z
    .strictObject({
      objections: z.array(z.strictObject({ evidence_id: z.string(), objection: z.string() })),
      gaps: z.array(z.string()),
    })
    .optional(),
  draft: z
    .strictObject({
      summary: z.string(),
      answers: z.array(z.strictObject({ question_id: z.string(), answer: z.string() })),
    })
    .optional(),
});
type ReportRequest = z.output<typeof ReportRequest>;

/** A model may write an id as 2, [2] or Q2. */
const isSameId = (left: string, right: string): boolean => /\d+/.exec(left)?.[0] === /\d+/.exec(right)?.[0];
const sourceName = (source: string): string =>
  /^https?:\/\//.test(source) && URL.canParse(source) ? markdownLink(source) : markdownText(source);

/** The report. Code writes its structure, links and attributions; models and sources give only words. */
export class Report {
  readonly markdown: string;
  readonly quotations: { checked: number; removed: number };
  private readonly sources: Sources;
  private readonly prose: Prose;
  private readonly extracts = { checked: 0, removed: 0 };

  constructor(private readonly request: ReportRequest) {
    this.sources = new Sources(request.documents);
    const { findings, dropped } = checkClaims(request, this.sources);
    const ids = new Set(findings.flatMap(({ evidence }) => evidence.map(({ id }) => id)));
    this.prose = new Prose(this.sources, ids);
    const body = [
      ...section('Summary', [this.prose.asMarkdown(request.draft?.summary ?? '')]),
      ...findings.flatMap((finding, at) => section(finding.question, this.answer(finding, at))),
      ...section(
        'Open questions',
        (request.critique?.gaps ?? []).map((gap) => this.prose.asMarkdown(gap)),
      ),
      ...this.sourceLists(),
    ];
    this.quotations = {
      checked: ids.size + this.prose.checked + this.extracts.checked,
      removed: dropped + this.prose.removed + this.extracts.removed,
    };
    this.markdown = `${[`# ${markdownText(request.title)}`, this.method(ids.size > 0), ...body].join('\n\n')}\n`;
  }

  private method(hasEvidence: boolean): string {
    const { model, critique, draft } = this.request;
    if (model === undefined)
      return 'No model was used. This report holds extracts from the sources, ranked by the words that they share with each question. Nobody has judged whether they answer it.';
    const { checked, removed } = this.quotations;
    return [
      `Written by the model ${markdownText(model)}, whose reasoning may be wrong.`,
      `Each quotation was checked against its source by code: ${checked} kept, ${removed} removed.`,
      ...(hasEvidence && !critique ? ['The critic gave no reply, so the claims are not reviewed.'] : []),
      ...(hasEvidence && !draft ? ['The writer gave no reply, so there is no summary.'] : []),
    ].join(' ');
  }

  private answer({ id, evidence }: Finding, at: number): string[] {
    const { topics, claims, model, draft, critique } = this.request;
    const passages = topics[at]?.passages ?? [];
    if (passages.length === 0) return ['No passage of the sources shares a word with this question.'];
    if (evidence.length === 0) {
      const why = claims[at] ? 'found nothing that it could quote' : 'gave no reply';
      const note = model === undefined ? [] : [`The researcher ${why}. These are extracts, ranked by shared words.`];
      return [...note, ...this.extractsOf(passages)];
    }
    const answer = draft?.answers.find(({ question_id }) => isSameId(question_id, id))?.answer ?? '';
    return [
      this.prose.asMarkdown(answer),
      ...evidence.flatMap(({ id, claim, quotation, source }) => [
        `**\\[${id}\\]** ${this.prose.asMarkdown(claim)}`,
        quote({ source, text: quotation }),
        ...(critique?.objections ?? [])
          .filter(({ evidence_id }) => isSameId(evidence_id, id))
          .map(({ objection }) => `**The critic objects:** ${this.prose.asMarkdown(objection)}`),
      ]),
    ];
  }

  private extractsOf(passages: Topic['passages']): string[] {
    return passages.slice(0, MOST_EXTRACTS).flatMap(({ source, text }) => {
      const found = this.sources.find(text, [source]);
      this.extracts[found ? 'checked' : 'removed']++;
      return found ? [quote(found)] : [];
    });
  }

  private sourceLists(): string[] {
    const read = this.request.documents.map(({ source, title, sha256 }) => {
      const about = [title, sha256 && `SHA-256 ${sha256}`].filter(Boolean).join('; ');
      return `- ${sourceName(source)}${about && `: ${markdownText(about)}`}`;
    });
    const unread = this.request.unread.map(({ source, reason }) => `- ${sourceName(source)}: ${markdownText(reason)}`);
    return [...section('Sources', [read.join('\n')]), ...section('Not read', [unread.join('\n')])];
  }
}

function section(heading: string, blocks: string[]): string[] {
  const body = blocks.filter(Boolean);
  return body.length > 0 ? [`## ${markdownText(heading)}`, ...body] : [];
}

function quote({ source, text }: Passage): string {
  return `> ${markdownText(text)}\n>\n> — ${sourceName(source)}`;
}

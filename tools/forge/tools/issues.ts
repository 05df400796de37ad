import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { markdownLink, markdownParagraphs } from '../../markdown-text.js';
import { oneLine } from '../../plain-text.js';
import type { ToolCall } from '../../tool-call.js';
import { requiredPlan } from '../creations.js';
import { Removal, repository, username } from '../fields.js';
import type { Workplace } from '../workplace.js';

/** Covers a difference between the forge's clock and ours. */
const CLOCK_SKEW_MS = 60 * 60 * 1000;
const LONGEST_TITLE = 255;

const Issue = z.object({ number: z.number(), title: z.string(), body: z.string().nullable(), html_url: z.string() });
const Opened = z.object({ number: z.number(), url: z.string() });
const title = z.string().trim().min(1).max(LONGEST_TITLE);

/** Ends the body of each issue that a plan opens, unseen, until the plan withdraws it. */
const markOf = (call: ToolCall): string => `<!-- launchgate plan ${encodeURIComponent(requiredPlan(call.planId))} -->`;

export const createIssue = defineTool({
  name: 'create_issue',
  title: 'Open an issue',
  description: 'Opens an issue in a repository on the forge, Gitea or GitHub.',
  effect: 'write',
  repeatable: false,
  openWorld: true,
  input: z.strictObject({
    repository,
    title,
    text: z.string().max(20_000).default('').describe('Shown as it is written, never as Markdown.'),
    markdown: z.string().max(20_000).optional().describe('Follows the text. Keep what requesters typed out of it.'),
    link: z.url({ protocol: /^https?$/ }).optional(),
    due: z.iso.date().optional(),
    assignee: username.optional().describe('Left out if the forge does not yet let them be assigned.'),
  }),
  output: Opened,
  async run({ repository, title, text, markdown, link, due, assignee }, workplace: Workplace, call) {
    const { forge } = workplace.open(call);
    const path = forge.repositoryPath(repository);
    const body = [markdownParagraphs(text), markdown, link && markdownLink(link), due && `Due ${due}`, markOf(call)];
    const issue = await forge.api.send('POST', `${path}/issues`, Issue, {
      title: oneLine(title, LONGEST_TITLE),
      body: body.filter(Boolean).join('\n\n'),
      assignees: assignee !== undefined && (await forge.canBeAssigned(repository, assignee)) ? [assignee] : [],
      ...(due && forge.settings.kind === 'gitea' && { due_date: `${due}T12:00:00Z` }),
    });
    return { number: issue.number, url: issue.html_url };
  },
});

export const findIssue = defineTool({
  name: 'find_issue',
  title: 'Find an issue of this plan',
  description: 'Finds the issue of this title that this plan has opened and not withdrawn. For reconcile.',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({ repository, title, since: z.iso.datetime({ offset: true }).describe('plan.created_at') }),
  output: z.object({ issue: Opened.nullable() }),
  async run({ repository, title, since }, workplace: Workplace, call) {
    const { forge } = workplace.open(call);
    const query = { state: 'all', since: new Date(Date.parse(since) - CLOCK_SKEW_MS).toISOString() };
    const issues = await forge.api.list(`${forge.repositoryPath(repository)}/issues`, Issue, query);
    const found = issues.find(
      (issue) => issue.title === oneLine(title, LONGEST_TITLE) && issue.body?.includes(markOf(call)),
    );
    return { issue: found ? { number: found.number, url: found.html_url } : null };
  },
});

export const withdrawIssue = defineTool({
  name: 'withdraw_issue',
  title: 'Withdraw an issue',
  description: 'Closes an issue with a note, only if this plan opened it. Its comments stay.',
  effect: 'write',
  openWorld: true,
  input: z.strictObject({ repository, number: z.int().min(1) }),
  output: Removal,
  async run({ repository, number }, workplace: Workplace, call) {
    const { forge } = workplace.open(call);
    const path = `${forge.repositoryPath(repository)}/issues/${number}`;
    const { body } = (await forge.api.find(path, Issue)) ?? {};
    if (!body?.includes(markOf(call))) return { removed: false };
    const withdrawn = body.replaceAll(markOf(call), '**Withdrawn:** the plan that opened this was changed or undone.');
    await forge.api.change('PATCH', path, { state: 'closed', body: withdrawn });
    return { removed: true };
  },
});

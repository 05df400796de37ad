import { splitTool } from '../capsule/structure.js';
import { formatDuration } from '../duration.js';
import { isLate, isSecret, type Late } from '../expressions/markers.js';
import { stepsRead } from '../expressions/late-values.js';
import type { Verdict } from '../gate/policy.js';
import { isObject, type Json } from '../json.js';
import { counted, listed, visible } from '../wording.js';
import {
  isConfirm,
  isIrreversible,
  makesCall,
  mostPolls,
  type Call,
  type Manifest,
  type ManifestStep,
} from './manifest.js';

/** For the steps of a section, the characters of a value and the ids of a list. */
const SHORT = { steps: 100, characters: 300, ids: 20 };
const WHOLE = { steps: Infinity, characters: Infinity, ids: Infinity };

const SECTIONS: [mark: string, heading: string, holds: (step: ManifestStep) => boolean][] = [
  ['<', 'Takes back earlier work', ({ undoes }) => undoes === true],
  ['-', 'May delete or overwrite', ({ effect, effect_declared }) => effect === 'destructive' && effect_declared],
  ['?', 'Effect not declared by the tool, so treated as destructive', ({ effect }) => effect === 'destructive'],
  ['+', 'Creates or changes', ({ effect }) => effect === 'write'],
  ['!', 'Waits until an approver agrees', isConfirm],
  ['=', 'Only reads', () => true],
];

/** For the approver's eyes only. It is made from tools, effects and arguments, never from a requester's titles. */
export function summarise(manifest: Manifest, verdict: Verdict, isWhole = false): string {
  const most = isWhole ? WHOLE : SHORT;
  const calls = manifest.steps.filter(({ keeps }) => !keeps);
  const lines = [
    `This ${manifest.action === 'amend' ? 'amendment' : manifest.action} makes ${counted(calls.filter(makesCall).length, 'call')}.`,
    ...manifest.modules.flatMap(({ id, not_before }) =>
      not_before ? `${id}, and what depends on it, starts no earlier than ${not_before}.` : [],
    ),
    ...queueLines(calls),
  ];
  const shown = new Set<ManifestStep>();
  for (const [mark, heading, holds] of SECTIONS) {
    const steps = calls.filter((step) => !shown.has(step) && holds(step));
    for (const step of steps) shown.add(step);
    if (steps.length === 0) continue;
    lines.push('', `${heading} (${steps.length}):`);
    for (const step of steps.slice(0, most.steps)) lines.push(...describe(step, mark, most.characters));
    const rest = steps.slice(most.steps);
    if (rest.length > 0)
      lines.push(
        `  … and ${rest.length} more in the manifest, of ${listed([...new Set(rest.map(({ tool }) => tool))])}`,
      );
  }

  const notes: [string, string[]][] = [
    ['Cannot be undone', calls.filter(isIrreversible).map(({ id }) => id)],
    ['Kept as it is', manifest.changes.keep],
    ['Left in place, because this run has no call that takes it back', manifest.changes.left],
    ['Skipped', manifest.skipped.map(({ id }) => id)],
  ];
  lines.push(
    '',
    ...notes.filter(([, ids]) => ids.length > 0).map(([heading, ids]) => `${heading}: ${listed(ids, most.ids)}.`),
  );
  lines.push(...approvalLines(verdict));
  return lines.map(visible).join('\n');
}

function queueLines(calls: readonly ManifestStep[]): string[] {
  const queues = new Set(calls.flatMap(({ task_queue }) => task_queue ?? []));
  return [...queues].map((queue) => {
    const servers = new Set(
      calls.filter(({ task_queue }) => task_queue === queue).map(({ tool }) => splitTool(tool)[0]),
    );
    return `Calls to ${listed([...servers], Infinity)} are made by a worker of the task queue ${queue}.`;
  });
}

function describe(step: ManifestStep, mark: string, mostCharacters: number): string[] {
  const {
    id,
    tool,
    args,
    module,
    when,
    replaces,
    only_if_changed,
    on_failure,
    retry,
    undo,
    reconcile,
    until,
    respond,
  } = step;
  const shown = (value: Json): string => clip(show(value, module), mostCharacters);
  const inOneLine = (call: Call): string => `${call.tool} ${shown(call.args)}`;
  const notes = [
    isLate(when) && `only if ${clip(sourceOf(when, module), mostCharacters)}, which is decided during the run`,
    replaces?.conditional && 'kept, with no call, if its arguments come out as before',
    only_if_changed && `only if ${only_if_changed} turns out to differ`,
    retry.attempts > 1 && `tried up to ${retry.attempts} times if it reports a failure`,
    on_failure === 'undo' && 'if it fails, what this run made is undone with no further approval',
    on_failure === 'continue' && 'if it fails, the run goes on',
    until && describeWait(until, step.cost),
    respond && `if the server asks for input, answers ${shown(respond)}`,
    reconcile && `after a lost answer, checks with ${inOneLine(reconcile)}`,
    undo && `undone by ${inOneLine(undo)}`,
  ];
  return [
    `  ${mark} ${id}: ${tool}`,
    ...Object.entries(args).map(([name, value]) => `      ${name}: ${shown(value)}`),
    ...notes.flatMap((note) => (note ? [`      (${note})`] : [])),
  ];
}

function describeWait(until: NonNullable<ManifestStep['until']>, cost: number): string {
  const condition = isLate(until.when) ? until.when.$later : JSON.stringify(until.when);
  const pace = `every ${formatDuration(until.every_ms)} for at most ${formatDuration(until.within_ms)}`;
  return `called until ${condition}, ${pace}: up to ${mostPolls(until)} calls${cost > 0 ? `, at a cost of ${cost} each` : ''}`;
}

function show(value: Json, module: string): string {
  if (isSecret(value)) return '<secret>';
  if (isLate(value)) {
    const from = [...stepsRead(value, module)];
    const isOnlySecret = from.length === 0 && JSON.stringify(value.bind).includes('"$secret"');
    const source = from.length > 0 ? ` by ${listed(from)}` : '';
    return `<${isOnlySecret ? 'with a secret' : `decided during the run${source}`}: ${sourceOf(value, module)}>`;
  }
  if (Array.isArray(value)) return `[${value.map((item) => show(item, module)).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, item]) => `${key}: ${show(item, module)}`)
    .join(', ')}}`;
}

/** An expression says little without the values that are bound to it, and a requester may have chosen those. */
function sourceOf({ $later, bind }: Late, module: string): string {
  const givenIn = (value: Json, path: string[]): string[] => {
    if (isSecret(value)) return [];
    if (!isObject(value) || isLate(value)) return [`${path.join('.')} = ${show(value, module)}`];
    return Object.entries(value).flatMap(([key, item]) => givenIn(item, [...path, key]));
  };
  const given = givenIn(bind, []);
  return given.length > 0 ? `${$later}, given ${given.join(', ')}` : $later;
}

function clip(text: string, most: number): string {
  const more = text.length - most;
  return more > 0 ? `${text.slice(0, most).toWellFormed()}… (${more} more characters in the manifest)` : text;
}

function approvalLines({ outcome, required, reasons }: Verdict): string[] {
  const heading = {
    deny: 'Policy denies this plan.',
    auto_approve: 'Policy approves this plan with no person.',
    ask: `Needs the approval of ${counted(required, 'person', 'people')}.`,
  }[outcome];
  return [heading, ...reasons.map((reason) => `  ${reason}`)];
}

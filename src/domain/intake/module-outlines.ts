import type { Capsule, Module } from '../capsule/schema.js';
import { askingOrder, modulesIn } from '../capsule/structure.js';
import { digestOf } from '../digest.js';
import { isSecret } from '../expressions/markers.js';
import { own, textOf, type Json } from '../json.js';
import type { ModuleStatus } from '../run/states.js';
import { clipped, labelOf, visible } from '../wording.js';
import type { Wizard } from './wizard.js';

export interface ModuleOutline {
  id: string;
  title: string;
  status: ModuleStatus;
  optional: boolean;
  selected: boolean;
  depends_on: string[];
  /** Its answers in words, once it has them all. */
  summary: string | null;
}

/** What a confirmation covers. It lapses when one of the module's answers changes. */
export function confirmationOf(module: Module, wizard: Wizard): string {
  return digestOf(module.questions.map(({ id }) => wizard.answers.get(id)?.value ?? null));
}

/** Where each module stands during intake, in the order in which they are asked. */
export function outlineModules(capsule: Capsule, wizard: Wizard, confirmed: Record<string, string>): ModuleOutline[] {
  const unfinished = new Set<string>();
  return modulesIn(capsule, askingOrder(capsule)).map((module) => {
    const { id, title, optional, depends_on } = module;
    const presence = wizard.modules.get(id);
    const isAnswered = presence === 'present' && module.questions.every((question) => wizard.isSettled(question.id));
    const isBlocked = presence === 'undecided' || depends_on.some((dependency) => unfinished.has(dependency));
    if (isBlocked || (presence === 'present' && !isAnswered)) unfinished.add(id);

    const statusOf = (): ModuleStatus => {
      if (presence === 'absent') return 'skipped';
      if (wizard.open[0]?.module === id) return 'in_progress';
      if (isBlocked) return 'blocked';
      if (!isAnswered) return 'pending';
      return own(confirmed, id) === confirmationOf(module, wizard) ? 'approved' : 'review';
    };
    return {
      id,
      title,
      status: statusOf(),
      optional,
      selected: wizard.selected.has(id),
      depends_on,
      summary: isAnswered ? summaryOf(module, wizard) : null,
    };
  });
}

function summaryOf(module: Module, wizard: Wizard): string {
  const lines = module.questions.flatMap(({ id, title }) => {
    const answer = wizard.answers.get(id);
    return answer ? [`${title ?? labelOf(id)}: ${visible(clipped(inWords(answer.value), 200))}`] : [];
  });
  return lines.length > 0 ? lines.join('\n') : 'Nothing to answer.';
}

function inWords(value: Json): string {
  if (isSecret(value)) return '(secret)';
  if (Array.isArray(value)) return value.map(inWords).join(', ') || '(none)';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return value === null ? '(none)' : textOf(value);
}

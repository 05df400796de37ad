import { checkShape, MOST_FAULTS, type Checked, type Fault } from '../faults.js';
import { valueAt, type Json } from '../json.js';
import type { YamlFile } from '../yaml-file.js';
import { ExpressionCheck } from './check-expressions.js';
import { questionsWithPaths, structureFaults } from './check-structure.js';
import { waitFaults } from './check-waits.js';
import { link, type CapsuleFinder } from './link.js';
import { lookupFaults } from './lookups.js';
import { CapsuleFile, Id, INLINE, type Capsule } from './schema.js';
import { Skeletons, type FolderReader } from './skeletons.js';
import { answersReadBy, askingOrder, modulesIn } from './structure.js';

/** A capsule given in a request. It stands alone, and cannot borrow another's name. */
export function loadInline(definition: Json): Checked<Capsule> {
  const file = checkShape(CapsuleFile, definition);
  if (file.faults) return file;
  const refused = (what: string): string => `an inline definition may not use "${what}"`;
  // A lookup runs before any approval, so only an operator's capsule may name one.
  const index = file.value.modules?.findIndex(({ lookups }) => lookups) ?? -1;
  if (file.value.lookups || index >= 0)
    return { faults: [{ path: [...(index < 0 ? [] : ['modules', index]), 'lookups'], message: refused('lookups') }] };
  const noFolder = (): never => {
    throw new Error(refused('files'));
  };
  return checked(file.value, INLINE, () => refused('provisioning_capsule'), noFolder);
}

export function idOfFile(source: YamlFile): string {
  const id = valueAt(source.value, ['id']);
  return typeof id === 'string' ? id : source.name.replace(/^.*[\\/]|\.[^.]*$/g, '');
}

export function loadFile(source: YamlFile, find: CapsuleFinder, read: FolderReader): Checked<Capsule> {
  const file = checkShape(CapsuleFile, withTextsAsTyped(source));
  if (file.faults) return file;
  const id = idOfFile(source);
  if (id === INLINE) return { faults: [{ path: ['id'], message: `the id "${INLINE}" is reserved; choose another` }] };
  const [misnamed] = checkShape(Id, id).faults ?? [];
  if (misnamed) return { faults: [{ path: [], message: `rename the file or give it an "id": ${misnamed.message}` }] };
  return checked(file.value, id, find, read);
}

function checked(file: CapsuleFile, id: string, find: CapsuleFinder, read: FolderReader): Checked<Capsule> {
  const linked = link(file, id, find);
  if (linked.faults) return linked;
  const capsule = linked.value;
  const skeletons = new Skeletons(capsule, read);
  const stages = [
    structureFaults,
    waitFaults,
    () => new ExpressionCheck(capsule, skeletons).faults,
    lookupFaults,
    orderFaults,
  ];
  for (const stage of stages) {
    const faults: Fault[] = [];
    for (const fault of stage(capsule)) if (faults.push(fault) === MOST_FAULTS) break;
    if (faults.length > 0) return { faults: file.steps ? faults.map(inShorthand) : faults };
  }
  return { value: skeletons.taken() };
}

/** Top-level `steps` are checked as the module `main`, and stand elsewhere in the file. */
export function inShorthand({ path, ...fault }: Fault): Fault {
  return { ...fault, path: path[0] === 'modules' ? path.slice(2) : path };
}

function* orderFaults(capsule: Capsule): Generator<Fault, void, void> {
  const ordering = askingOrder(capsule);
  if (ordering.cycle) {
    return yield {
      path: ['modules'],
      message: `modules wait for each other's answers: ${ordering.cycle.join(' -> ')}`,
    };
  }
  const paths = new Map(questionsWithPaths(capsule).map(({ question, path }) => [question, path]));
  const asked = new Set<string>();
  const inOrder = [
    ...capsule.intake_schema,
    ...modulesIn(capsule, ordering).flatMap((module) => [module, ...module.questions]),
  ];
  for (const subject of inOrder) {
    const isModule = 'steps' in subject;
    const path = isModule ? ['modules', capsule.modules.indexOf(subject), 'when'] : (paths.get(subject) ?? []);
    const early = answersReadBy(subject, capsule).find((id) => !asked.has(id));
    if (early) yield { path, message: `the question "${early}" has not been asked by then; move it earlier` };
    if (!isModule) asked.add(subject.id);
  }
}

/** Where a question takes text, an unquoted `1.10` or `true` in its options or default is that text. */
function withTextsAsTyped(source: YamlFile): Json {
  return source.withTextsAt((path) => {
    const isOfQuestion =
      path.length === (path[0] === 'modules' ? 5 : 3) && /^(questions|intake_schema)$/.test(String(path.at(-3)));
    const type = isOfQuestion ? valueAt(source.value, [...path.slice(0, -1), 'type']) : undefined;
    return (
      isOfQuestion &&
      /^(options|default)$/.test(String(path.at(-1))) &&
      type !== 'number' &&
      type !== 'rating' &&
      type !== 'boolean'
    );
  });
}

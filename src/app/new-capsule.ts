import { stringify } from 'yaml';
import { firstTest } from '../capsule-tests/first-test.js';
import { loadInline } from '../domain/capsule/load.js';
import { INLINE } from '../domain/capsule/schema.js';
import { splitTool } from '../domain/capsule/structure.js';
import type { Json, JsonObject } from '../domain/json.js';
import { Pins } from '../domain/manifest/pin.js';
import { labelOf } from '../domain/wording.js';
import { askable } from '../planner/compose/askable-schema.js';
import { Composition } from '../planner/compose/definition.js';
import { freshId } from '../planner/compose/questions.js';
import type { Registry } from '../registry/registry.js';

/** The texts of a capsule that calls these tools in turn and asks for each argument that they need, and of its test. */
export async function newCapsule(
  registry: Registry,
  tenant: string,
  title: string,
  names: readonly string[],
): Promise<{ capsule: string; test: string }> {
  const misnamed = names.find((name) => !name.includes('.'));
  if (misnamed !== undefined) throw new Error(`Write "${misnamed}" as <server>.<tool>.`);
  const pins = new Pins(
    await registry.toolbox(
      tenant,
      names.map((name) => splitTool(name)[0]),
    ),
  );
  const tools = names.flatMap((name) => pins.find(name) ?? []);
  const problems = pins.problems.list();
  if (problems.length > 0) throw new Error(problems.map(({ message }) => message).join('\n'));

  const forms = tools.map((tool) => ({ tool, ...askable(tool.input_schema) }));
  const composition = new Composition(
    forms.map(({ tool, schema }) => ({ tool: { ...tool, input_schema: schema }, values: {}, from: {} })),
  );
  if (!composition.isWhole) throw new Error(composition.faults.join('\n'));
  const id = freshId(title, new Set([INLINE]));
  const head = { id, title: labelOf(id), description: `Calls ${names.join(', then ')}.` };
  const composed = composition.definition as { intake_schema: Json; steps: { with: JsonObject }[] };
  const steps = composed.steps.map((step, at) => ({ ...step, with: forms[at]?.restore(step.with) ?? {} }));
  const definition = { ...head, ...composed, steps };
  const { value: capsule, faults } = loadInline(definition);
  if (faults) throw new Error(faults.map(({ message }) => message).join('\n'));
  const write = (value: object): string => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
  return { capsule: write(definition), test: write(firstTest(capsule, tools)) };
}

import { stringify } from 'yaml';
import { firstTest } from '../capsule-tests/first-test.js';
import { loadInline } from '../domain/capsule/load.js';
import { INLINE } from '../domain/capsule/schema.js';
import { splitTool } from '../domain/capsule/structure.js';
import { isObject, type JsonObject } from '../domain/json.js';
import { Pins } from '../domain/manifest/pin.js';
import type { Tool } from '../domain/tool.js';
import { labelOf } from '../domain/wording.js';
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

  const composition = new Composition(tools.map((tool) => ({ tool, values: emptyFor(tool), from: {} })));
  if (!composition.isWhole) throw new Error(composition.faults.join('\n'));
  const id = freshId(title, new Set([INLINE]));
  const head = { id, title: labelOf(id), description: `Calls ${names.join(', then ')}.` };
  const definition = { ...head, ...(composition.definition as JsonObject) };
  const { value: capsule, faults } = loadInline(definition);
  if (faults) throw new Error(faults.map(({ message }) => message).join('\n'));
  const write = (value: object): string => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
  return { capsule: write(definition), test: write(firstTest(capsule, tools)) };
}

/** A required argument that no question can ask for starts empty, for the author to fill in. */
function emptyFor({ input_schema: { properties, required } }: Tool): JsonObject {
  const entries = Object.entries(isObject(properties) ? properties : {}).flatMap(([name, schema]) => {
    const isNeeded = Array.isArray(required) && required.includes(name) && isObject(schema);
    const isOfTexts = isNeeded && isObject(schema.items) && schema.items.type === 'string';
    if (!isNeeded || isOfTexts) return [];
    return schema.type === 'array' ? [[name, []]] : schema.type === 'object' ? [[name, {}]] : [];
  });
  return Object.fromEntries(entries) as JsonObject;
}

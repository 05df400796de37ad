import fc from 'fast-check';

const waits = fc.uniqueArray(fc.nat(3), { maxLength: 3 });
const items = fc.shuffledSubarray(['x', 'y', 'z']);
const isOn = fc.nat(4).map((draw) => draw > 0);
const step = fc.record({
  waits,
  isOn: fc.tuple(isOn, isOn),
  items: fc.option(fc.tuple(items, items), { freq: 2 }),
});
const module = fc.record({ waits, isOn: fc.tuple(isOn, isOn), steps: fc.array(step, { minLength: 1, maxLength: 4 }) });

/** Modules and steps that wait for earlier ones at random, in two versions that skip and repeat different steps. */
export const blueprints = fc.array(module, { minLength: 2, maxLength: 4 });

const earlier = ({ waits }, index) => waits.filter((other) => other < index);

/** Each step makes one widget, and drops it when undone. */
export function definitionOf(blueprint, version) {
  const modules = blueprint.map((module, m) => ({
    id: `m${m}`,
    depends_on: earlier(module, m).map((other) => `m${other}`),
    when: String(module.isOn[version]),
    steps: module.steps.map((step, s) => {
      const name = `m${m}.s${s}${step.items ? '.${{ item }}' : ''}`;
      return {
        ...{ id: `s${s}`, tool: 'widgets.make', with: { name }, undo: { tool: 'widgets.drop', with: { name } } },
        needs: earlier(step, s).map((other) => `s${other}`),
        when: String(step.isOn[version]),
        ...(step.items && { for_each: step.items[version] }),
      };
    }),
  }));
  return { modules };
}

/** The steps that run, each with its widget and all that it comes after. Worked out with none of the product's code. */
export function stepsOf(blueprint, version) {
  const steps = new Map();
  const throughModule = [];
  for (const [m, module] of blueprint.entries()) {
    const beforeModule = earlier(module, m).flatMap((other) => throughModule[other]);
    const throughStep = [];
    for (const [s, step] of module.steps.entries()) {
      const after = new Set([...beforeModule, ...earlier(step, s).flatMap((other) => throughStep[other])]);
      const name = `m${m}.s${s}`;
      const all = step.items?.[version].map((item, at) => [`${name}.${at}`, `${name}.${item}`]) ?? [[name, name]];
      const own = module.isOn[version] && step.isOn[version] ? all : [];
      for (const [id, thing] of own) steps.set(id, { thing, after });
      throughStep.push([...after, ...own.map(([id]) => id)]);
    }
    throughModule.push([...beforeModule, ...throughStep.flat()]);
  }
  return steps;
}

import type { Capsule, Module, Step } from '../capsule/schema.js';
import { asTemplate, moduleGraph, modulesIn, stepGraph } from '../capsule/structure.js';
import { durationMs } from '../duration.js';
import { asCondition, Expression } from '../expressions/expression.js';
import { bind, settle } from '../expressions/late-values.js';
import { contains, isLate } from '../expressions/markers.js';
import { ExpressionError, metered } from '../expressions/meter.js';
import { FILES } from '../expressions/syntax.js';
import { Template } from '../expressions/template.js';
import { contract, sortGraph } from '../graph.js';
import { isObject, mapValues, type Json, type JsonObject } from '../json.js';
import { LIMITS } from '../limits.js';
import { readMoment } from '../moment.js';
import { Refusal } from '../refusal.js';
import { clipped, labelOf, visible } from '../wording.js';
import { CONFIRM, type Manifest, type ManifestStep } from './manifest.js';
import { confirmCall, type Pins } from './pin.js';

export type Compiled = Pick<Manifest, 'modules' | 'steps' | 'joins' | 'skipped' | 'outputs'>;

export interface CompileRequest {
  capsule: Capsule;
  /** `answers`, `vars`, `lookups` and `plan`. */
  scope: JsonObject;
  isPresent: (module: string) => boolean;
  pins: Pins;
}

/** Turns a capsule and its answers into concrete calls. What is wrong with them is left in `pins`. */
export function compile(request: CompileRequest): Compiled {
  return metered(() => new Compiler(request).compiled);
}

class Compiler {
  readonly compiled: Compiled = { modules: [], steps: [], joins: [], skipped: [], outputs: {} };
  /** An output is written into each value that reads it, so that a step's arguments show where they come from. */
  private readonly outputs: Record<string, JsonObject> = {};
  /** For each module, the results known without a call: null for a skipped step, `[]` for an empty for_each. */
  private readonly idle = new Map<string, JsonObject>();
  private readonly skeletons = new Map<string, JsonObject>();
  private readonly pins: Pins;

  constructor(private readonly request: CompileRequest) {
    const { capsule, isPresent } = request;
    this.pins = request.pins;
    for (const module of modulesIn(capsule, sortGraph(moduleGraph(capsule)))) {
      const { id, depends_on } = module;
      const skipped = !isPresent(id);
      this.idle.set(id, {});
      this.skeletons.set(id, module.skeletons ?? {});
      if (!skipped) this.addSteps(module);
      const output = (value: Json, name: string): Json =>
        this.value(value, `${id}.outputs.${name}`, id, { namesModule: true });
      const outputs = mapValues(module.outputs, skipped ? () => null : output);
      this.outputs[id] = outputs;
      this.compiled.modules.push({
        id,
        depends_on,
        skipped,
        not_before: skipped ? undefined : this.startOf(module),
        outputs,
      });
    }
    this.compiled.outputs = mapValues(capsule.outputs, (value, name) => this.planOutput(value, name));
  }

  private planOutput(value: Json, name: string): Json {
    const { capsule, isPresent } = this.request;
    const home = capsule.modules[0]?.id ?? '';
    const readsSkipped = (text: Json): boolean =>
      typeof text === 'string' &&
      Template.parse(text).references.some(
        ([root, id]) => (root === 'modules' && !isPresent(String(id))) || (root === 'steps' && !isPresent(home)),
      );
    return contains(value, readsSkipped) ? null : this.value(value, `outputs.${name}`, home, { namesModule: true });
  }

  /** An expression that gives null sets no time. */
  private startOf({ id, not_before: written }: Module): string | undefined {
    const time = written === undefined ? null : this.value(written, `${id}.not_before`, id);
    if (time === null) return undefined;
    const { value, fault } = readMoment(time);
    if (fault) this.pins.problems.add('expression_error', `${id}.not_before: ${fault}`);
    return value;
  }

  private addSteps(module: Module): void {
    const nameOf = (id: string): string => `${module.id}.${id}`;
    const needs = stepGraph(module);
    const byId = new Map(module.steps.map((step) => [step.id, step]));
    const made = new Map<string, ManifestStep[]>();
    let count = this.compiled.steps.length;
    for (const step of sortGraph(needs).order.flatMap((id) => byId.get(id) ?? [])) {
      const steps = this.expand(step, module.id, LIMITS.steps - count);
      count += steps.length;
      if (steps.length > 0) made.set(step.id, steps);
    }

    for (const [id, waits] of contract(needs, (name) => made.has(name))) {
      const depends_on = waits.length > 0 ? waits.map(nameOf) : module.depends_on;
      const steps = made.get(id);
      if (!steps) this.compiled.joins.push({ id: nameOf(id), depends_on });
      for (const step of steps ?? []) this.compiled.steps.push({ ...step, depends_on });
    }
  }

  private expand(step: Step, module: string, room: number): ManifestStep[] {
    const name = `${module}.${step.id}`;
    const items = step.for_each === undefined ? [undefined] : this.itemsOf(step, name, module);
    if (items.length > room) {
      throw new Refusal('limit_exceeded', `a plan may have at most ${LIMITS.steps} steps, and ${name} goes past that`);
    }
    const steps = items.flatMap((item, index) => {
      const id = item === undefined ? name : `${name}.${index}`;
      const group = item === undefined ? {} : { group: name, item };
      const title = this.titleOf(step, id, module, item);
      const when = this.condition(step.when, id, module, item) ?? true;
      if (when !== false)
        return [
          { id, module, title, ...group, ...this.callsOf(step, id, module, item), ...(when !== true && { when }) },
        ];
      this.compiled.skipped.push({ id, module, title, tool: step.tool ?? CONFIRM });
      return [];
    });
    if (this.compiled.skipped.length > LIMITS.steps) {
      throw new Refusal('limit_exceeded', `a plan may skip at most ${LIMITS.steps} steps; filter the list in for_each`);
    }
    const idle = this.idle.get(module);
    if (idle && steps.length === 0) idle[step.id] = step.for_each === undefined ? null : items.map(() => null);
    return steps;
  }

  private itemsOf({ for_each: written = [], when }: Step, name: string, module: string): Json[] {
    const isForAll = when !== undefined && !Expression.parse(when).references.some(([root]) => root === 'item');
    if (isForAll && this.condition(when, name, module) === false) return [];
    const items = this.value(typeof written === 'string' ? Template.around(written) : written, name, module) ?? [];
    if (Array.isArray(items)) return items;
    this.pins.problems.add('expression_error', `${name}: for_each must give a list`);
    return [];
  }

  private titleOf({ id: stepId, title }: Step, id: string, module: string, item?: Json): string {
    const text = title === undefined ? null : this.value(title, id, module, { item });
    return clipped(visible(typeof text === 'string' ? text : labelOf(stepId)), 120);
  }

  private callsOf(step: Step, id: string, module: string, item?: Json): Omit<ManifestStep, 'id' | 'module' | 'title'> {
    const args = (written: JsonObject, where: string): JsonObject =>
      (this.value(written, where, module, { item, omitNulls: true }) as JsonObject | null) ?? { $later: '', bind: {} };
    const late = (value: Json): Json => this.value(value, id, module, { item });
    const failWhen = step.fail_when === undefined ? undefined : late(Template.around(step.fail_when));
    const { tool, confirm, until, respond, undo, reconcile, retry, on_failure, on_change, sensitive } = step;
    const look = reconcile && {
      ...this.pins.call(`${id} (reconcile)`, reconcile.tool, args(reconcile.with, `${id} (reconcile)`)),
      done_when: late(Template.around(reconcile.done_when)),
      result:
        reconcile.result &&
        late(typeof reconcile.result === 'string' ? asTemplate(reconcile.result) : reconcile.result),
    };
    const call =
      tool === undefined
        ? confirmCall(mapValues({ ...confirm }, late))
        : this.pins.call(id, tool, args(step.with, id), failWhen);
    for (const [key, reader] of Object.entries({ reconcile: look, until: until && call })) {
      if (!reader?.tool_hash || reader.effect === 'read') continue;
      this.pins.problems.add(
        `${key}_not_read_only`,
        `${module}.${step.id}: ${key} needs a read-only tool, and ${reader.tool} is not`,
      );
    }
    return {
      ...call,
      depends_on: [],
      timeout_ms: durationMs(step.timeout),
      retry: { attempts: retry?.attempts ?? 1, backoff_ms: retry ? durationMs(retry.backoff) : 0 },
      on_failure,
      on_change,
      sensitive,
      until: until && {
        when: late(Template.around(until.when)),
        every_ms: durationMs(until.every),
        within_ms: durationMs(until.within),
      },
      respond: respond && args(respond, `${id} (respond)`),
      undo: undo && this.pins.call(`${id} (undo)`, undo.tool, args(undo.with, `${id} (undo)`)),
      reconcile: look,
    };
  }

  /** True, false, or late. */
  private condition(source: string | undefined, id: string, module: string, item?: Json): Json | undefined {
    if (source === undefined) return undefined;
    const value = this.value(Template.around(source), id, module, { item });
    return isLate(value) ? value : (this.attempt(id, () => asCondition(value, source)) ?? false);
  }

  private value(written: Json, where: string, module: string, options: ValueOptions = {}): Json {
    const { item, omitNulls, namesModule } = options;
    const scope = {
      ...this.request.scope,
      [FILES]: this.skeletons.get(module) ?? {},
      modules: this.outputs,
      steps: this.idle.get(module) ?? {},
      ...(item !== undefined && { item }),
    };
    // What reads a skipped step or module fails during the run, as it does where the skip is decided there.
    const onError = (error: ExpressionError, bound: JsonObject): void => {
      if (!isObject(bound.steps) && !isObject(bound.modules)) throw error;
      this.pins.warnings.add('expression_error', `${where} will fail: ${error.message}`);
    };
    const work = (): Json => {
      const value = settle(bind(written, scope, namesModule ? module : undefined), { module, omitNulls, onError });
      // RFC 8785 has no form for it, so nobody else could check the digest.
      if (contains(value, (part) => typeof part === 'string' && !part.isWellFormed()))
        throw new ExpressionError('gives half of a character');
      return value;
    };
    return this.attempt(where, work) ?? null;
  }

  private attempt<T>(where: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      const problem = `${where}: ${error.message}`;
      if (error.refusal) throw new Refusal(error.refusal, problem);
      this.pins.problems.add('expression_error', problem);
      return undefined;
    }
  }
}

interface ValueOptions {
  item?: Json;
  omitNulls?: boolean;
  /** The value will be read from outside its module. */
  namesModule?: boolean;
}

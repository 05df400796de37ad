import { lookupsOf, referencesOfLookup, type DeclaredLookup } from '../capsule/lookups.js';
import type { Capsule, Lookup, Module } from '../capsule/schema.js';
import { same } from '../digest.js';
import { Expression } from '../expressions/expression.js';
import { bind, settle } from '../expressions/late-values.js';
import { ExpressionError } from '../expressions/meter.js';
import type { Reference } from '../expressions/syntax.js';
import { Template } from '../expressions/template.js';
import { own, type Json, type JsonObject } from '../json.js';
import type { Notice } from '../manifest/manifest.js';
import type { StepError } from '../run/one-step.js';
import type { Presence } from './selection.js';

/** A lookup whose arguments are known, and that has not been made with them. */
export interface WantedLookup {
  name: string;
  /** As the capsule names it. */
  tool: string;
  args: JsonObject;
  /** Late: it reads `result`. */
  fail_when?: Json;
  timeout: string;
}

/** What came of a lookup. A revision keeps it, so that the next one need not call again. */
export interface LookupRecord extends Pick<WantedLookup, 'tool' | 'args' | 'fail_when'> {
  server: string;
  result?: Json;
  error?: StepError;
}

/** No call was made: the tenant has no such server. */
export function isUnconfigured({ error }: LookupRecord): boolean {
  return error?.code === 'unknown_server';
}

/** What a lookup needs to know of the intake around it. */
interface Intake {
  scope: JsonObject & { lookups: JsonObject };
  knows(references: readonly Reference[]): boolean;
  presenceOf(module: Pick<Module, 'id' | 'when'>): Presence;
}

/** Where each lookup stands in one pass of the wizard. It makes no call: it says which are wanted. */
export class LookupSheet {
  readonly wanted: WantedLookup[] = [];
  /** Each blocks approval. */
  readonly problems: Notice[] = [];
  private readonly declared: ReadonlyMap<string, DeclaredLookup>;
  private readonly known = new Map<string, boolean>();

  constructor(
    capsule: Capsule,
    private readonly records: Record<string, LookupRecord>,
    private readonly intake: Intake,
  ) {
    this.declared = lookupsOf(capsule);
    for (const name of this.declared.keys()) intake.scope.lookups[name] = null;
  }

  /** Whether `lookups.<name>` has its value. That of one which is not made, as in a skipped module, is null. */
  knows(name: string): boolean {
    const declared = this.declared.get(name);
    const isKnown = this.known.get(name) ?? (!declared || this.attempt(name, declared));
    this.known.set(name, isKnown);
    return isKnown;
  }

  considerAll(): void {
    for (const name of this.declared.keys()) this.knows(name);
  }

  private attempt(name: string, declared: DeclaredLookup): boolean {
    try {
      const presence = this.presenceOf(declared);
      return presence === 'present' ? this.read(name, declared.lookup) : presence === 'absent';
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      return this.fail(name, error.message);
    }
  }

  private presenceOf({ lookup, modules }: DeclaredLookup): Presence {
    const presences = modules.map((module) => this.intake.presenceOf(module));
    if (!presences.includes('present')) return presences.includes('undecided') ? 'undecided' : 'absent';
    const condition = Expression.parse(lookup.when ?? 'true');
    if (!this.intake.knows(condition.references)) return 'undecided';
    if (!condition.holds(this.intake.scope)) return 'absent';
    return this.intake.knows(referencesOfLookup(lookup)) ? 'present' : 'undecided';
  }

  private read(name: string, lookup: Lookup): boolean {
    const { tool, with: written, fail_when: condition, otherwise, timeout } = lookup;
    const { scope } = this.intake;
    const args = settle(bind(written, scope), { module: '', omitNulls: true }) as JsonObject;
    const fail_when = condition === undefined ? undefined : bind(Template.around(condition), scope);
    const record = own(this.records, name);
    if (!record || !same([record.tool, record.args, record.fail_when], [tool, args, fail_when])) {
      this.wanted.push({ name, tool, args, fail_when, timeout });
      return false;
    }
    const fallback = isUnconfigured(record) ? otherwise : undefined;
    if (record.error && fallback === undefined) return this.fail(name, record.error.message);
    const value = fallback === undefined ? Template.around(lookup.value) : fallback;
    scope.lookups[name] = settle(bind(value, scope), { module: '', result: record.result ?? null });
    return true;
  }

  private fail(name: string, why: string): false {
    this.problems.push({ code: 'lookup_failed', message: `The lookup "${name}" failed: ${why}` });
    return false;
  }
}

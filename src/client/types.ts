import type { components, paths } from './generated/api.js';

export type Schemas = components['schemas'];
export type { paths };

export type Plan = Schemas['ProjectPlan'];
export type PlanSummary = Schemas['PlanSummary'];
export type PlanStatus = Plan['status'];
export type PlanEvent = Schemas['Event'];
export type Question = Schemas['Question'];
export type Step = Schemas['Step'];
export type Preview = Schemas['Preview'];
export type Problem = Schemas['Problem'];

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

/** The JSON that a POST to this path takes. */
export type BodyOf<Path extends keyof paths> = paths[Path] extends {
  post: { requestBody?: { content: { 'application/json': infer Body } } };
}
  ? Body
  : never;

export type QueryOf<Path extends keyof paths> = paths[Path] extends { get: { parameters: { query?: infer Query } } }
  ? NonNullable<Query>
  : never;

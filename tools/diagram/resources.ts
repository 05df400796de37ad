import { defineResource, type Shown } from '../define-resource.js';
import type { Studio } from './studio.js';
import { diffOf } from './style/apply.js';
import type { Styling } from './versions.js';

export const RESOURCES = [
  defineResource({
    name: 'diagram',
    description: 'The latest version of a diagram: its D2 and its SVG',
    uri: 'diagram://{id}',
    read: ({ id = '' }, studio: Studio) => picture(studio, id),
  }),
  defineResource({
    name: 'diagram_version',
    description: 'One version of a diagram',
    uri: 'diagram://{id}/versions/{version}',
    read: async ({ id = '', version = '' }, studio: Studio) =>
      /^\d{1,9}$/.test(version) ? picture(studio, id, Number(version)) : undefined,
  }),
  defineResource({
    name: 'diagram_audits',
    description: 'Each styling of a diagram, with its D2 before and after',
    uri: 'diagram://{id}/audits',
    read: async ({ id = '' }, studio: Studio) =>
      (await studio.versions.find(id)) && audits(studio, await studio.versions.stylings({ diagram_id: id }), [id]),
  }),
  defineResource({
    name: 'plan_audits',
    description: 'Each styling that a plan made',
    uri: 'diagram://plans/{plan_id}/audits',
    read: async ({ plan_id = '' }, studio: Studio) => audits(studio, await studio.versions.stylings({ plan_id })),
  }),
];

async function picture({ versions }: Studio, id: string, number?: number): Promise<Shown | undefined> {
  const found = await versions.find(id, number);
  if (!found) return undefined;
  const { diagram_id, version, source, svg, plan_id } = found;
  return { content: { id: diagram_id, version, source, svg, plan_id }, plans: await versions.plansOf([diagram_id]) };
}

async function audits(
  studio: Studio,
  stylings: readonly Styling[],
  diagrams = stylings.map(({ diagram_id }) => diagram_id),
): Promise<Shown> {
  const resultIds = await studio.resultIds(stylings.flatMap(({ plan_id }) => plan_id ?? []));
  const items = stylings.map((styling) => ({
    audit_id: resultIds.get(styling.call_audit_id ?? '') ?? null,
    ...styling,
    diff: diffOf(styling.before, styling.after),
  }));
  return { content: { items }, plans: await studio.versions.plansOf(diagrams) };
}

import type { BuiltInContext, BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { required } from '../tool-database.js';
import { Engine } from './engine.js';
import { RESOURCES } from './resources.js';
import type { Studio } from './studio.js';
import { draw } from './tools/draw.js';
import { style } from './tools/style.js';
import { Versions } from './versions.js';

export function diagramServer(context: BuiltInContext): BuiltInServer {
  const { database, trail } = context;
  const engine = new Engine();
  const studioOf = (tenant: string): Studio => ({
    versions: new Versions(required(database), tenant),
    engine,
    repositories: context.repositoriesOf(tenant),
    resultIds: async (planIds) => (await trail?.resultIds(tenant, planIds)) ?? new Map(),
    rightsOver: async ({ plan_id }, { planId }) =>
      plan_id && trail ? trail.rightsOver(tenant, plan_id, planId) : { mayRead: true, isOwn: true },
  });
  return {
    name: 'diagram',
    description: 'Draws diagrams from a description, from D2 or from a repository, and styles them.',
    unattended: ['*'],
    createServer: () => serverWith('diagram', [draw, style, ...RESOURCES], studioOf),
    stop: () => Promise.resolve(engine.stop()),
  };
}

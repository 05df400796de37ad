import type { BuiltInContext, BuiltInServer } from './built-in-server.js';

type Maker = (context: BuiltInContext) => BuiltInServer | BuiltInServer[];

/** By the kinds of server that each makes. One that cannot do without settings exists only where the configuration names it. */
const MAKERS: [kinds: string[], load: () => Promise<Maker>][] = [
  [['wordpress', 'git', 'qa', 'eleventy'], async () => (await import('./website/servers.js')).websiteServers],
  [['memory'], async () => (await import('./memory/server.js')).memoryServer],
  [['documents'], async () => (await import('./documents/server.js')).documentsServer],
  [['marketing'], async () => constant((await import('./marketing/server.js')).marketingServer)],
  [['research'], async () => constant((await import('./research/server.js')).researchServer)],
  [
    ['model'],
    async () => {
      const { modelServer } = await import('./model/server.js');
      return ({ model }) => (model ? modelServer(model) : []);
    },
  ],
  [['diagram'], async () => (await import('./diagram/server.js')).diagramServer],
  [['repo_audit'], async () => (await import('./repo-audit/server.js')).repoAuditServer],
  [['change'], async () => (await import('./change/server.js')).changeServer],
  [['http'], async () => (await import('./http/server.js')).httpServer],
  [['postgres'], async () => (await import('./postgres/server.js')).postgresServer],
  [['temporal'], async () => (await import('./temporal/server.js')).temporalServer],
  [['forge'], async () => (await import('./forge/server.js')).forgeServer],
  [['mail'], async () => constant((await import('./mail/server.js')).mailServer)],
];

function constant(server: BuiltInServer): Maker {
  return () => server;
}

/** Loads the code of every built-in server, or only what the `wanted` kinds need. */
export async function loadServers(wanted?: readonly string[]): Promise<(context: BuiltInContext) => BuiltInServer[]> {
  const needed = MAKERS.filter(([kinds]) => !wanted || kinds.some((kind) => wanted.includes(kind)));
  const makers: Maker[] = [];
  for (const [, load] of needed) makers.push(await load());
  return (context) => makers.flatMap((make) => make(context));
}

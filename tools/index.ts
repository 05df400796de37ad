import type { BuiltInContext, BuiltInServer } from './built-in-server.js';
import { changeServer } from './change/server.js';
import { diagramServer } from './diagram/server.js';
import { documentsServer } from './documents/server.js';
import { forgeServer } from './forge/server.js';
import { httpServer } from './http/server.js';
import { mailServer } from './mail/server.js';
import { marketingServer } from './marketing/server.js';
import { memoryServer } from './memory/server.js';
import { modelServer } from './model/server.js';
import { postgresServer } from './postgres/server.js';
import { repoAuditServer } from './repo-audit/server.js';
import { researchServer } from './research/server.js';
import { temporalServer } from './temporal/server.js';
import { websiteServers } from './website/servers.js';

export function builtInServers(context: BuiltInContext): BuiltInServer[] {
  return [
    // A server that cannot do without settings exists only where the configuration names it.
    ...websiteServers(context),
    memoryServer(context),
    documentsServer(context),
    marketingServer,
    researchServer,
    ...(context.model ? [modelServer(context.model)] : []),
    diagramServer(context),
    repoAuditServer(context),
    changeServer(context),
    httpServer(),
    postgresServer(),
    temporalServer(context),
    forgeServer(context),
    mailServer,
  ];
}

import type { BuiltInContext, BuiltInServer } from './built-in-server.js';
import { changeServer } from './change/server.js';
import { diagramServer } from './diagram/server.js';
import { httpServer } from './http/server.js';
import { forgeServer } from './forge/server.js';
import { mailServer } from './mail/server.js';
import { memoryServer } from './memory/server.js';
import { postgresServer } from './postgres/server.js';
import { repoAuditServer } from './repo-audit/server.js';
import { temporalServer } from './temporal/server.js';
import { websiteServers } from './website/servers.js';

export function builtInServers(context: BuiltInContext): BuiltInServer[] {
  return [
    // A server that cannot do without settings exists only where the configuration names it.
    ...websiteServers(context),
    memoryServer(context),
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

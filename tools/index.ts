import type { BuiltInContext, BuiltInServer } from './built-in-server.js';
import { gitServer } from './git/server.js';
import { memoryServer } from './memory/server.js';
import { qaServer } from './qa/server.js';
import { wordpressServer } from './wordpress/server.js';
import { SiteHost } from './wordpress/site-host.js';

export function builtInServers(context: BuiltInContext): BuiltInServer[] {
  const host = new SiteHost(context);
  return [wordpressServer(host), gitServer(context), qaServer(host), memoryServer(context)];
}

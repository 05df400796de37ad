import type { BuiltInContext, BuiltInServer } from '../built-in-server.js';
import { gitServer } from '../git/server.js';
import { qaServer } from '../qa/server.js';
import { wordpressServer } from '../wordpress/server.js';
import { SiteHost } from '../wordpress/site-host.js';

/** The servers that make a website, and the one that checks it. They share this machine's sites. */
export function websiteServers(context: BuiltInContext): BuiltInServer[] {
  const host = new SiteHost(context);
  return [wordpressServer(host), gitServer(context), qaServer(host)];
}

import type { BuiltInContext, BuiltInServer } from '../built-in-server.js';
import { serverWith, type Tool } from '../define-tool.js';
import { missingPrograms } from '../missing-programs.js';
import { cmsTools } from '../website/cms-tools.js';
import type { SiteHost } from '../website/site-host.js';
import type { Site } from './local/site-servers.js';
import { wordpressRequirements } from './requirements.js';
import { WordPressSettings } from './settings.js';
import { addSection } from './tools/add-section.js';
import { deploy } from './tools/deploy.js';
import { deploymentStatus } from './tools/deployment-status.js';
import { listPlaces } from './tools/list-places.js';
import { removeSection } from './tools/remove-section.js';
import { WordPressSites } from './wordpress-sites.js';

const tools: Tool<WordPressSites>[] = [...cmsTools, listPlaces, deploy, deploymentStatus, addSection, removeSection];

export function wordpressServer(context: BuiltInContext, host: SiteHost<Site>): BuiltInServer<WordPressSettings> {
  return {
    name: 'wordpress',
    description: 'Installs, deploys and sets up WordPress sites.',
    settings: WordPressSettings,
    credentials: ['application_passwords'],
    keepsHostState: true,
    createServer: (settings) =>
      serverWith('wordpress', tools, (tenant) => new WordPressSites(context, host, settings, tenant)),
    // Only a local site needs PHP on this machine.
    unavailable: async (settings) => (hostsElsewhere(settings) ? undefined : missingPrograms(wordpressRequirements)),
    start: () => host.start(),
    stop: () => host.stop(),
  };
}

function hostsElsewhere({ kubernetes, local_docker, managed }: WordPressSettings): boolean {
  return kubernetes !== undefined || local_docker !== undefined || Object.keys(managed).length > 0;
}

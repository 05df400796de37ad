import type { BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { missingPrograms } from '../missing-programs.js';
import { wordpressRequirements } from './requirements.js';
import type { SiteHost } from './site-host.js';
import { TenantSites } from './tenant-sites.js';
import { activateTheme } from './tools/activate-theme.js';
import { createPage } from './tools/create-page.js';
import { install } from './tools/install.js';
import { orderNavigation } from './tools/order-navigation.js';
import { removeAnalytics } from './tools/remove-analytics.js';
import { removePage } from './tools/remove-page.js';
import { resetNavigation } from './tools/reset-navigation.js';
import { resetSettings } from './tools/reset-settings.js';
import { resetTheme } from './tools/reset-theme.js';
import { setAnalytics } from './tools/set-analytics.js';
import { uninstall } from './tools/uninstall.js';
import { updateSettings } from './tools/update-settings.js';

/** Each tool, beside the one that takes it back. */
const tools = [
  [install, uninstall],
  [updateSettings, resetSettings],
  [activateTheme, resetTheme],
  [createPage, removePage],
  [orderNavigation, resetNavigation],
  [setAnalytics, removeAnalytics],
].flat();

export function wordpressServer(host: SiteHost): BuiltInServer {
  return {
    name: 'wordpress',
    keepsHostState: true,
    createServer: () => serverWith('wordpress', tools, (tenant) => new TenantSites(host, tenant)),
    unavailable: () => missingPrograms(wordpressRequirements),
    start: () => host.start(),
    stop: () => host.stop(),
  };
}

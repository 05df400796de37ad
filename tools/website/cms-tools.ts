import type { Tool } from '../define-tool.js';
import { activateTheme } from './tools/activate-theme.js';
import { checkTarget } from './tools/check-target.js';
import { createPage } from './tools/create-page.js';
import { install } from './tools/install.js';
import { orderNavigation } from './tools/order-navigation.js';
import { projectFiles } from './tools/project-files.js';
import { removeAnalytics } from './tools/remove-analytics.js';
import { removePage } from './tools/remove-page.js';
import { resetNavigation } from './tools/reset-navigation.js';
import { resetSettings } from './tools/reset-settings.js';
import { resetTheme } from './tools/reset-theme.js';
import { setAnalytics } from './tools/set-analytics.js';
import { uninstall } from './tools/uninstall.js';
import { updateSettings } from './tools/update-settings.js';
import type { Websites } from './website.js';

/** What every cms offers, so that one can stand in for another. Each tool is beside the one that takes it back. */
export const cmsTools: Tool<Websites>[] = [
  [checkTarget, projectFiles],
  [install, uninstall],
  [updateSettings, resetSettings],
  [activateTheme, resetTheme],
  [createPage, removePage],
  [orderNavigation, resetNavigation],
  [setAnalytics, removeAnalytics],
].flat();

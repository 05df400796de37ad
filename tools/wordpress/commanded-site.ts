import { z } from 'zod';
import type { TextFile } from '../git/commit-files.js';
import { below } from '../website/text-files.js';
import type { HostReport, Installed, PlannedSite, SiteChange, Website } from '../website/website.js';
import { childTheme } from './site-code.js';

/** The files of php/commands/. */
export type CommandName = 'install' | 'set-owner' | 'set-options' | 'activate-theme' | 'create-page' | 'remove-page';

export const ADMIN_USER = 'admin';

const Page = z.object({ id: z.int(), url: z.string() });

export function commandRefused(url: string, command: CommandName, reason: string): Error {
  return new Error(`WordPress at ${url} refused "${command}": ${reason}`);
}

/** A WordPress that Launchgate made. Wherever it runs, the same PHP commands set it up. */
export abstract class CommandedSite implements Website {
  abstract check(planned: PlannedSite): Promise<HostReport>;
  abstract remove(): Promise<boolean>;
  /** This and `run` throw `NoSuchSite` if there is none. */
  protected abstract address(): Promise<string>;
  protected abstract run(command: CommandName, input: object): Promise<Record<string, unknown>>;
  protected abstract deploymentFiles(planned: PlannedSite): Promise<TextFile[]>;

  async install(owner: { email: string; password: string }): Promise<Installed> {
    await this.run('set-owner', { user: ADMIN_USER, ...owner });
    const url = await this.address();
    return { url, admin_url: `${url}/wp-admin/`, admin_user: ADMIN_USER };
  }

  async change({ theme, title, order, analytics_id }: SiteChange): Promise<void> {
    if (theme !== undefined) await this.run('activate-theme', { theme });
    const options = {
      blogname: title === null ? '' : title,
      launchgate_page_order: order,
      launchgate_analytics_id: analytics_id,
    };
    if (Object.values(options).some((value) => value !== undefined)) await this.run('set-options', options);
  }

  async createPage(title: string, text: string): Promise<z.infer<typeof Page>> {
    return Page.parse(await this.run('create-page', { title, text }));
  }

  async removePage(title: string): Promise<boolean> {
    return (await this.run('remove-page', { title })).removed === true;
  }

  async projectFiles(planned: PlannedSite): Promise<TextFile[]> {
    const theme = planned.theme ? below('theme', await childTheme(planned.theme)) : [];
    return [...theme, ...below('deploy', await this.deploymentFiles(planned))];
  }
}

export function themeObstacle({ theme }: PlannedSite, installed: readonly string[]): string | undefined {
  if (theme === undefined || installed.includes(theme)) return undefined;
  return `WordPress does not have the theme ${theme} there. Choose one of: ${installed.join(', ')}.`;
}

import type { TextFile } from '../git/commit-files.js';
import type { ToolCall } from '../tool-call.js';

/** Null takes a setting back to what a new site has. */
export interface SiteChange {
  title?: string | null;
  theme?: string | null;
  /** Titles of pages, as the navigation lists them. */
  order?: string[] | null;
  analytics_id?: string | null;
}

/** What a plan means to make, as far as its host and its files depend on that. */
export interface PlannedSite {
  title?: string | undefined;
  theme?: string | undefined;
  subdomain?: string | undefined;
}

export interface HostReport {
  /** What was found, for the record. */
  found: string;
  /** What an approver should know that the site cannot do there. */
  limits?: string;
  /** Where visitors will find the site, if that is not on this machine. */
  url?: string;
}

export interface Installed {
  url: string;
  admin_url: string | null;
  admin_user: string | null;
}

/** One site of one tenant, whether or not it exists yet. Each method is safe to repeat. */
export interface Website {
  /** Changes nothing. Throws, naming every obstacle, unless the site can be made. */
  check(planned: PlannedSite): Promise<HostReport>;
  install(owner: { email: string; password: string }): Promise<Installed>;
  /** False if there was no such site. */
  remove(): Promise<boolean>;
  change(change: SiteChange): Promise<void>;
  createPage(title: string, text: string): Promise<{ id?: number; url: string }>;
  /** False if there was no such page of ours. */
  removePage(title: string): Promise<boolean>;
  /** Its theme and deployment files. They hold no secret. */
  projectFiles(planned: PlannedSite): Promise<TextFile[]>;
}

/** The sites of one tenant, by the names that its plans gave them. */
export interface Websites {
  at(site: string, call: ToolCall): Website;
}

export class NoSuchSite extends Error {
  constructor(name: string, where: string, tool: string) {
    super(`This tenant has no site "${name}" ${where}. Make it with ${tool}.`);
  }
}

/** For taking something back: when the site is gone, so is that. */
export function unlessGone<T>(outcome: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof NoSuchSite) return outcome;
    throw error;
  };
}

export function takeBack(site: Website, change: SiteChange): Promise<{ site_exists: boolean }> {
  return site.change(change).then(() => ({ site_exists: true }), unlessGone({ site_exists: false }));
}

export function refuseIfAny(subject: string, obstacles: readonly (string | false | undefined)[]): void {
  const lines = obstacles.flatMap((obstacle) => (obstacle ? [`- ${obstacle}`] : []));
  if (lines.length > 0) throw new Error([`${subject} cannot host the site:`, ...lines].join('\n'));
}

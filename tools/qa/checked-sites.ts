import type { QaSettings } from './visitor.js';

/** What the qa tools know of the calling tenant. */
export interface CheckedSites {
  settings: QaSettings;
  /** Where the tenant's site of this name listens, if Launchgate keeps it on this machine. */
  localAddress(site: string): Promise<string | undefined>;
}

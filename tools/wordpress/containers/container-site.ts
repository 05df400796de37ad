import { z } from 'zod';
import { digestOf } from '../../website/text-files.js';
import type { PlannedSite } from '../../website/website.js';
import { ADMIN_USER, CommandedSite, commandRefused, type CommandName } from '../commanded-site.js';
import { RestApi, RestRefusal } from '../rest-api.js';
import type { Images } from '../settings.js';

export interface SiteRequest {
  tenant: string;
  name: string;
  images: Images;
  signal: AbortSignal;
}

export interface Readiness {
  ready: boolean;
  detail: string;
}

const PROBE_MS = 10_000;

/** WordPress in containers. It installs itself as it starts; the rest is done through its REST API. */
export abstract class ContainerSite extends CommandedSite {
  /** Names all that is made for it. No other tenant can arrive at it. */
  protected readonly instance: string;

  constructor(protected readonly request: SiteRequest) {
    super();
    this.instance = `site-${digestOf([request.tenant, request.name])}`;
  }

  /** Returns the site's address, without waiting for it to answer. */
  abstract deploy(planned: PlannedSite): Promise<string>;
  /** Throws `NoSuchSite` if there is none. */
  protected abstract access(): Promise<{ url: string; password: string }>;
  /** What has not started yet, as far as its host can tell. */
  protected abstract pending(): Promise<string | undefined>;

  async readiness(url: string): Promise<Readiness> {
    const pending = await this.pending();
    if (pending) return { ready: false, detail: pending };
    const api = await this.api(AbortSignal.any([this.request.signal, AbortSignal.timeout(PROBE_MS)]));
    if (api.url !== url) throw new Error(`The site is deployed at ${api.url}, not at ${url}.`);
    return api.get('wp/v2/users/me', {}, z.object({ id: z.int() })).then(
      () => ({ ready: true, detail: `${api.url} answers` }),
      (error: Error) => ({ ready: false, detail: error.message }),
    );
  }

  protected async address(): Promise<string> {
    return (await this.access()).url;
  }

  protected async run(command: CommandName, input: object): Promise<Record<string, unknown>> {
    const api = await this.api(this.request.signal);
    return api.post(`launchgate/v1/${command}`, input, z.looseObject({})).catch((error: unknown) => {
      throw error instanceof RestRefusal ? commandRefused(api.url, command, error.reason) : error;
    });
  }

  private async api(signal: AbortSignal): Promise<RestApi> {
    return new RestApi({ ...(await this.access()), user: ADMIN_USER }, signal);
  }
}

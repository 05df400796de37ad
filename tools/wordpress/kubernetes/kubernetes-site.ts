import { z } from 'zod';
import type { TextFile } from '../../git/commit-files.js';
import { subdomain as Subdomain } from '../../website/fields.js';
import { NoSuchSite, refuseIfAny, type HostReport, type PlannedSite } from '../../website/website.js';
import { themeObstacle } from '../commanded-site.js';
import { ContainerSite, type SiteRequest } from '../containers/container-site.js';
import { newSecret, SECRET_NAMES } from '../containers/containers.js';
import type { Cluster } from '../settings.js';
import { siteCode } from '../site-code.js';
import { clusterVersion, isOwn, rightsObstacle, servingObstacles, versionObstacle } from './inspect-cluster.js';
import type { Kubectl, Stored } from './kubectl.js';
import { databaseName, KINDS, secretObject, siteObjects, SUBDOMAIN, type SiteOnCluster } from './objects.js';

const SecretData = z.record(z.string(), z.string());
const Rollout = z
  .object({
    observedGeneration: z.int().default(0),
    replicas: z.int().default(0),
    updatedReplicas: z.int().default(0),
    availableReplicas: z.int().default(0),
    conditions: z.array(z.object({ reason: z.string().optional(), message: z.string().optional() })).default([]),
  })
  .prefault({});

/** WordPress and its database in a namespace. The cluster is the only record of it. */
export class KubernetesSite extends ContainerSite {
  constructor(
    request: SiteRequest,
    private readonly cluster: Cluster,
    private readonly kubectl: Kubectl,
  ) {
    super(request);
  }

  async check(planned: PlannedSite): Promise<HostReport> {
    const site = await this.describe(planned);
    const version = await clusterVersion(this.kubectl);
    // Without the rights, the looks that follow would only fail.
    this.refuse([
      versionObstacle(version),
      themeObstacle(planned, site.images.themes),
      await rightsObstacle(this.kubectl, this.cluster),
    ]);
    await this.apply(site, { dryRun: true });
    return { found: `Kubernetes ${version}, which accepts every object in a dry run`, url: site.url };
  }

  async deploy(planned: PlannedSite): Promise<string> {
    const site = await this.describe(planned);
    await this.apply(site, { dryRun: false });
    return site.url;
  }

  async remove(): Promise<boolean> {
    const own = (await this.stored()).filter((each) => isOwn(each, this.instance) && !each.metadata.deletionTimestamp);
    for (const [kind, { resource }] of Object.entries(KINDS)) {
      await Promise.all(own.filter((each) => each.kind === kind).map((each) => this.kubectl.delete(each, resource)));
    }
    return own.length > 0;
  }

  protected async pending(): Promise<string | undefined> {
    const deployments = await this.own(`deployments/${databaseName(this.instance)}`, `deployments/${this.instance}`);
    return deployments.map(rolloutOf).find((waiting) => waiting !== undefined);
  }

  /** The address comes from the operator's settings, so an edited Ingress cannot draw the password elsewhere. */
  protected async access(): Promise<{ url: string; password: string }> {
    const [secret, ingress] = await this.own(`secrets/${this.instance}`, `ingresses/${this.instance}`);
    const password = Buffer.from(SecretData.parse(secret?.data)['application-password'] ?? '', 'base64').toString();
    return { url: this.urlOf(ingress?.metadata.annotations[SUBDOMAIN] ?? ''), password };
  }

  protected async deploymentFiles(planned: PlannedSite): Promise<TextFile[]> {
    const { stringify } = await import('yaml');
    // Kubernetes reads YAML 1.1, in which a bare "no" or "on" is not text.
    const options = { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 } as const;
    const documents = siteObjects(await this.describe(planned)).map((each) => stringify(each, options));
    const head = `# These also need the Secret ${this.instance}, with the keys ${SECRET_NAMES.join(', ')}.\n`;
    return [{ path: 'kubernetes.yaml', content: head + documents.join('---\n') }];
  }

  private async apply(site: SiteOnCluster, options: { dryRun: boolean }): Promise<void> {
    const [stored, serving] = await Promise.all([this.stored(), servingObstacles(this.kubectl, this.cluster, site)]);
    this.refuse([...serving, ...stored.map((each) => this.inTheWay(each))]);
    const secret = stored.find(({ kind, metadata }) => kind === 'Secret' && metadata.name === this.instance);
    const fresh = SECRET_NAMES.map((name) => [name, Buffer.from(newSecret()).toString('base64')] as const);
    const data = secret ? SecretData.parse(secret.data) : Object.fromEntries(fresh);
    await this.kubectl.apply([secretObject(site, data), ...siteObjects(site)], options);
  }

  private inTheWay(object: Stored): string | undefined {
    const named = `The ${object.kind} ${object.metadata.name}`;
    if (!isOwn(object, this.instance)) return `${named} exists, and is not this site's.`;
    return object.metadata.deletionTimestamp && `${named} is still being deleted. Try again when it is gone.`;
  }

  private refuse(obstacles: (string | undefined)[]): void {
    refuseIfAny(`The namespace ${this.kubectl.namespace} of ${this.cluster.context}`, obstacles);
  }

  /** Whatever has one of the site's names, whoever made it. */
  private stored(): Promise<Stored[]> {
    const resources = Object.values(KINDS).map(({ resource }) => resource);
    return this.kubectl.get(resources.join(), this.instance, databaseName(this.instance));
  }

  private async own(...names: string[]): Promise<Stored[]> {
    const found = (await this.kubectl.get(...names)).filter((each) => isOwn(each, this.instance));
    if (found.length === names.length) return found;
    throw new NoSuchSite(this.request.name, `in the namespace ${this.kubectl.namespace}`, 'wordpress.deploy');
  }

  private async describe({ title = '', subdomain = this.instance }: PlannedSite): Promise<SiteOnCluster> {
    const { instance, cluster, kubectl, request } = this;
    const code = await siteCode('container', request.images.themes);
    const url = this.urlOf(subdomain);
    return { instance, namespace: kubectl.namespace, title, subdomain, url, cluster, images: request.images, code };
  }

  private urlOf(subdomain: string): string {
    return this.cluster.site_url.replaceAll('{name}', Subdomain.parse(subdomain));
  }
}

/** What a Deployment waits for, judged as "kubectl rollout status" does. Throws if it has given up. */
function rolloutOf({ metadata: { name, generation }, status }: Stored): string | undefined {
  const { observedGeneration, replicas, updatedReplicas, availableReplicas, conditions } = Rollout.parse(status);
  if (observedGeneration < generation) return `the cluster has not yet taken up the Deployment ${name}`;
  const stuck = conditions.find(({ reason }) => reason === 'ProgressDeadlineExceeded');
  if (stuck) throw new Error(`The Deployment ${name} has stopped making progress: ${stuck.message} Look at its pod.`);
  const isDone = updatedReplicas > 0 && replicas === updatedReplicas && availableReplicas === updatedReplicas;
  const refusal = conditions.find(({ reason }) => reason === 'FailedCreate')?.message;
  return isDone ? undefined : `the pod of ${name} is not ready${refusal ? `: ${refusal}` : ''}`;
}

import { z } from 'zod';
import type { Cluster } from '../settings.js';
import type { Kubectl, Stored } from './kubectl.js';
import { KINDS, ownerLabels } from './objects.js';

/** The first that validates fields on the server by default. */
const OLDEST_MINOR = 27;

const Version = z.object({ gitVersion: z.string() });
const Review = z.object({
  spec: z.object({
    resourceAttributes: z.object({ verb: z.string(), resource: z.string(), namespace: z.string().optional() }),
  }),
  status: z.object({ allowed: z.boolean() }),
});
const Hosts = z.object({ rules: z.array(z.object({ host: z.string().optional() })).default([]) });

const CLASSES = [
  { kind: 'StorageClass', setting: 'storage_class', mark: 'storageclass.kubernetes.io/is-default-class' },
  { kind: 'IngressClass', setting: 'ingress_class', mark: 'ingressclass.kubernetes.io/is-default-class' },
] as const;

export async function clusterVersion(kubectl: Kubectl): Promise<string> {
  return (await kubectl.read('/version', Version)).gitVersion;
}

export function versionObstacle(version: string): string | undefined {
  const [major = 0, minor = 0] = (version.match(/\d+/g) ?? []).map(Number);
  if (major > 1 || minor >= OLDEST_MINOR) return undefined;
  return `It runs Kubernetes ${version}, and 1.${OLDEST_MINOR} is the oldest that will do.`;
}

/** Those to undo the deployment are asked for too: nothing is made that could not be taken back. */
export async function rightsObstacle(kubectl: Kubectl, { namespaces }: Cluster): Promise<string | undefined> {
  const { namespace } = kubectl;
  const own = Object.values(KINDS).flatMap(({ apiVersion, resource }) =>
    ['get', 'create', 'patch', 'delete'].map((verb) => ({
      verb,
      resource,
      namespace,
      group: apiVersion.split('/').at(-2) ?? '',
    })),
  );
  const wanted = [
    ...own,
    ...namespaces.map((namespace) => ({ verb: 'list', resource: 'ingresses', group: 'networking.k8s.io', namespace })),
    { verb: 'list', resource: 'ingressclasses', group: 'networking.k8s.io' },
    { verb: 'list', resource: 'storageclasses', group: 'storage.k8s.io' },
  ];
  const reviews = wanted.map((resourceAttributes) => ({
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SelfSubjectAccessReview',
    spec: { resourceAttributes },
  }));
  const denied = new Map<string, string[]>();
  for (const { spec, status } of await kubectl.ask(reviews, Review)) {
    const { resource, verb, namespace: where = namespace } = spec.resourceAttributes;
    const what = where === namespace ? resource : `${resource} in ${where}`;
    if (!status.allowed) denied.set(what, [...(denied.get(what) ?? []), verb]);
  }
  const rights = [...denied].map(([resource, verbs]) => `${verbs.join(', ')} ${resource}`);
  return rights.length > 0 ? `Launchgate's account may not: ${rights.join('; ')}.` : undefined;
}

/**
 * Whether volumes and an ingress can be had, and whether the host name is free in all the operator's namespaces. They
 * share one `site_url`, and of two sites at one name either may get the other's visitors, and its passwords.
 */
export async function servingObstacles(
  kubectl: Kubectl,
  cluster: Cluster,
  site: { instance: string; url: string },
): Promise<(string | undefined)[]> {
  const elsewhere = cluster.namespaces.filter((name) => name !== kubectl.namespace);
  const found = (
    await Promise.all([
      kubectl.get('storageclasses,ingressclasses,ingresses'),
      ...elsewhere.map((name) => kubectl.in(name).get('ingresses')),
    ])
  ).flat();
  const ofKind = (kind: string): Stored[] => found.filter((each) => each.kind === kind);
  const classes = CLASSES.map(({ kind, setting, mark }) => {
    const wanted = cluster[setting];
    const offered = ofKind(kind).map(({ metadata }) => metadata);
    if (offered.some(({ name, annotations }) => (wanted ? name === wanted : annotations[mark] === 'true'))) return;
    const names = offered.map(({ name }) => name).join(', ');
    const cure = names ? `An operator can set "kubernetes.${setting}" to one of: ${names}.` : 'It has none at all.';
    return `It has no ${wanted ? `${kind} "${wanted}"` : `default ${kind}`}. ${cure}`;
  });
  const { hostname } = new URL(site.url);
  const rival = ofKind('Ingress')
    .filter((each) => each.metadata.namespace !== kubectl.namespace || !isOwn(each, site.instance))
    .find((each) => Hosts.parse(each.spec).rules.some(({ host }) => host === hostname))?.metadata;
  return [
    ...classes,
    rival && `The Ingress ${rival.name} in ${rival.namespace} already serves ${hostname}. Choose another subdomain.`,
  ];
}

export function isOwn({ metadata: { labels } }: Stored, instance: string): boolean {
  return Object.entries(ownerLabels(instance)).every(([name, value]) => labels[name] === value);
}

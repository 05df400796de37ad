import type { TextFile } from '../../git/commit-files.js';
import { digestOf } from '../../website/text-files.js';
import { CODE, DATABASE, SECRETS, WORDPRESS } from '../containers/containers.js';
import type { Cluster, Images } from '../settings.js';

/** In the order of deleting: what serves visitors first, what holds data last. */
export const KINDS = {
  Ingress: { apiVersion: 'networking.k8s.io/v1', resource: 'ingresses' },
  Deployment: { apiVersion: 'apps/v1', resource: 'deployments' },
  Service: { apiVersion: 'v1', resource: 'services' },
  NetworkPolicy: { apiVersion: 'networking.k8s.io/v1', resource: 'networkpolicies' },
  ConfigMap: { apiVersion: 'v1', resource: 'configmaps' },
  PersistentVolumeClaim: { apiVersion: 'v1', resource: 'persistentvolumeclaims' },
  Secret: { apiVersion: 'v1', resource: 'secrets' },
};
type Kind = keyof typeof KINDS;

export const SUBDOMAIN = 'launchgate/subdomain';

export interface SiteOnCluster {
  instance: string;
  namespace: string;
  title: string;
  subdomain: string;
  url: string;
  cluster: Cluster;
  images: Images;
  code: TextFile[];
}

export const databaseName = (instance: string): string => `${instance}-database`;

/** An object is the site's only if it has both. */
export function ownerLabels(instance: string): Record<string, string> {
  return { 'app.kubernetes.io/managed-by': 'launchgate', 'app.kubernetes.io/instance': instance };
}

/** Immutable, so that of two first deployments at once, one set of passwords wins and stays. */
export function secretObject(site: SiteOnCluster, data: Record<string, string>): object {
  return object(site, 'Secret', site.instance, { immutable: true, data });
}

/** All but the Secret. */
export function siteObjects(site: SiteOnCluster): object[] {
  const { instance, cluster, code } = site;
  const database = databaseName(instance);
  const claim = {
    accessModes: ['ReadWriteOnce'],
    storageClassName: cluster.storage_class,
    resources: { requests: { storage: cluster.storage } },
  };
  const onlyFromWordPress = {
    podSelector: { matchLabels: podLabels(site, 'mariadb') },
    policyTypes: ['Ingress'],
    ingress: [{ from: [{ podSelector: { matchLabels: podLabels(site, 'wordpress') } }], ports: [{ port: 3306 }] }],
  };
  const data = Object.fromEntries(code.map(({ path, content }) => [keyOf(path), content]));
  return [
    object(site, 'ConfigMap', instance, { data }),
    object(site, 'PersistentVolumeClaim', database, { spec: claim }),
    object(site, 'PersistentVolumeClaim', instance, { spec: claim }),
    object(site, 'NetworkPolicy', database, { spec: onlyFromWordPress }),
    object(site, 'Service', database, { spec: { selector: podLabels(site, 'mariadb'), ports: [{ port: 3306 }] } }),
    object(site, 'Service', instance, { spec: { selector: podLabels(site, 'wordpress'), ports: [{ port: 80 }] } }),
    databaseDeployment(site),
    wordpressDeployment(site),
    ingress(site),
  ];
}

function object(site: SiteOnCluster, kind: Kind, name: string, rest: object, annotations = {}): object {
  const metadata = {
    name,
    namespace: site.namespace,
    labels: ownerLabels(site.instance),
    annotations: { 'kubernetes.io/description': site.title, ...annotations },
  };
  return { apiVersion: KINDS[kind].apiVersion, kind, metadata, ...rest };
}

function podLabels({ instance }: SiteOnCluster, name: 'wordpress' | 'mariadb'): Record<string, string> {
  return { ...ownerLabels(instance), 'app.kubernetes.io/name': name };
}

/** A key of a ConfigMap has no slash. */
const keyOf = (path: string): string => path.replaceAll('/', '__');

function container(name: string, image: string, environment: Record<string, string>, data: string) {
  return {
    name,
    image,
    env: Object.entries(environment).map(([name, value]) => ({ name, value })),
    volumeMounts: [
      { name: 'data', mountPath: data },
      { name: 'secrets', mountPath: SECRETS, readOnly: true },
    ],
    resources: { requests: { cpu: '100m', memory: '256Mi' }, limits: { cpu: '1', memory: '1Gi' } },
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
  };
}

/** What meets the Pod Security Standard "restricted". */
function pod(site: SiteOnCluster, claimName: string, { user, secrets }: { user: number; secrets: string[] }) {
  return {
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    securityContext: {
      runAsNonRoot: true,
      runAsUser: user,
      runAsGroup: user,
      fsGroup: user,
      fsGroupChangePolicy: 'OnRootMismatch',
      seccompProfile: { type: 'RuntimeDefault' },
    },
    volumes: [
      { name: 'data', persistentVolumeClaim: { claimName } },
      { name: 'secrets', secret: { secretName: site.instance, items: secrets.map((key) => ({ key, path: key })) } },
    ],
  };
}

/** One pod at a time, since its volume is mounted on one node. */
function deployment(site: SiteOnCluster, name: string, labels: object, spec: object, annotations?: object): object {
  const template = { metadata: { labels, annotations }, spec };
  return object(site, 'Deployment', name, {
    spec: { replicas: 1, strategy: { type: 'Recreate' }, selector: { matchLabels: labels }, template },
  });
}

function databaseDeployment(site: SiteOnCluster): object {
  const name = databaseName(site.instance);
  const probe = { exec: { command: DATABASE.healthCheck }, timeoutSeconds: 5 };
  const mariadb = {
    ...container('mariadb', site.images.mariadb, DATABASE.environment, DATABASE.data),
    ports: [{ containerPort: 3306 }],
    startupProbe: { ...probe, periodSeconds: 5, failureThreshold: 60 },
    readinessProbe: probe,
    livenessProbe: { ...probe, failureThreshold: 6 },
  };
  return deployment(site, name, podLabels(site, 'mariadb'), { ...pod(site, name, DATABASE), containers: [mariadb] });
}

function wordpressDeployment(site: SiteOnCluster): object {
  const { instance, images, code, url } = site;
  const environment = WORDPRESS.environment(url, databaseName(instance), images);
  const common = container('wordpress', images.wordpress, environment, WORDPRESS.data);
  common.volumeMounts.push({ name: 'code', mountPath: CODE, readOnly: true });
  const probe = (path: string): object => ({ httpGet: { path, port: 80 }, timeoutSeconds: 5 });
  const wordpress = {
    ...common,
    ports: [{ containerPort: 80 }],
    readinessProbe: probe('/wp-login.php'),
    // A file, since restarting Apache would not bring a database back.
    livenessProbe: { ...probe('/wp-includes/images/blank.gif'), failureThreshold: 6 },
  };
  const base = pod(site, instance, WORDPRESS);
  const items = code.map(({ path }) => ({ key: keyOf(path), path }));
  const spec = {
    ...base,
    // Apache listens on port 80, and is not root.
    securityContext: {
      ...base.securityContext,
      sysctls: [{ name: 'net.ipv4.ip_unprivileged_port_start', value: '80' }],
    },
    volumes: [...base.volumes, { name: 'code', configMap: { name: instance, items } }],
    initContainers: [{ ...common, name: 'provision', command: WORDPRESS.provision }],
    containers: [wordpress],
  };
  return deployment(site, instance, podLabels(site, 'wordpress'), spec, { 'launchgate/code': digestOf(code) });
}

function ingress(site: SiteOnCluster): object {
  const { instance, cluster, subdomain } = site;
  const { hostname: host, protocol } = new URL(site.url);
  const backend = { service: { name: instance, port: { number: 80 } } };
  const secretName = cluster.tls_secret?.replaceAll('{name}', subdomain);
  const spec = {
    ingressClassName: cluster.ingress_class,
    tls: protocol === 'https:' ? [{ hosts: [host], secretName }] : undefined,
    rules: [{ host, http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }],
  };
  return object(site, 'Ingress', instance, { spec }, { ...cluster.ingress_annotations, [SUBDOMAIN]: subdomain });
}

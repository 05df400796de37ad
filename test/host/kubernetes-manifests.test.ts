import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { durationMs } from '../../src/domain/duration.js';
import { loadConfig } from '../../src/platform/config/load-config.js';
import { VERSION } from '../../src/platform/package-root.js';
import { loadSettings } from '../../src/platform/settings.js';
import { flagsOf, unreadVariables, unservedPaths } from '../support/deployed.js';
import { startCluster } from '../support/kubernetes.js';
import { atEnd, projectRoot, scratchFolder } from './scratch.js';

const MANIFESTS = join(projectRoot, 'deploy/kubernetes');
const SECRET = join(MANIFESTS, 'secret.example.yaml');
const STRICTLY = ['apply', '--server-side', '--validate=strict', '--warnings-as-errors'];
const DOCKERFILE = readFileSync(join(projectRoot, 'Dockerfile'), 'utf8');

const folder = scratchFolder();
let cluster;
/** As the API server stored them. */
let stored;
const named = (kind, name) => stored.find((each) => each.kind === kind && each.metadata.name === name);

beforeAll(async () => {
  cluster = await startCluster(folder);
  atEnd(() => cluster.stop());
  await cluster.kubectl([...STRICTLY, '-k', MANIFESTS]);
  await cluster.kubectl([...STRICTLY, '-f', SECRET]);
  stored = await cluster.list(
    'deployments,statefulsets,services,poddisruptionbudgets,configmaps,secrets',
    'launchgate',
  );
});

describe.each([
  ['api', 'Deployment'],
  ['worker', 'StatefulSet'],
])('the %s', (role, kind) => {
  const name = `launchgate-${role}`;
  const template = () => named(kind, name).spec.template;
  const main = () => template().spec.containers[0];

  it('has pods that the restricted level admits, and that cannot write to the image', async () => {
    const { metadata, spec } = template();
    const claims = (named(kind, name).spec.volumeClaimTemplates ?? []).map(({ metadata: { name } }) => ({
      name,
      persistentVolumeClaim: { claimName: name },
    }));
    const admit = (change) =>
      cluster.kubectl([...STRICTLY, '--dry-run=server', '-n', 'launchgate', '-f', '-'], {
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { ...metadata, name },
        spec: { ...spec, volumes: [...spec.volumes, ...claims], ...change },
      });
    await admit({});
    await expect(admit({ securityContext: {} })).rejects.toThrow('violates PodSecurity "restricted');
    for (const { securityContext } of [...spec.initContainers, ...spec.containers])
      expect(securityContext.readOnlyRootFilesystem).toBe(true);
    expect(DOCKERFILE).toContain(`\nUSER ${spec.securityContext.runAsUser}:${spec.securityContext.runAsGroup}\n`);
  });

  it("runs this release's commands, after the migration", () => {
    const containers = [...template().spec.initContainers, main()];
    expect(containers.map(({ args }) => args[0])).toEqual(['migrate', role]);
    for (const { args, image } of containers) {
      flagsOf(args);
      expect(image).toContain(`/launchgate:${VERSION}`);
    }
    expect(main().volumeMounts.map(({ mountPath }) => mountPath)).toContain(
      /LAUNCHGATE_DATA_DIR=(\S+)/.exec(DOCKERFILE)[1],
    );
  });

  it('is probed, scraped, served and protected where it listens', () => {
    const { host, port } = flagsOf(main().args);
    const { annotations, labels } = template().metadata;
    const probes = [main().startupProbe, main().livenessProbe, main().readinessProbe].map(({ httpGet }) => httpGet);
    const service = named('Service', name).spec;
    expect([host, annotations['prometheus.io/port']]).toEqual(['0.0.0.0', String(port)]);
    expect(main().ports).toMatchObject([{ name: 'http', containerPort: port }]);
    expect([...probes.map(({ port }) => port), service.ports[0].targetPort]).toEqual(Array(4).fill('http'));
    expect(unservedPaths([...probes.map(({ path }) => path), annotations['prometheus.io/path']])).toEqual([]);
    expect([service.selector, named('PodDisruptionBudget', name).spec.selector.matchLabels]).toEqual([labels, labels]);
  });

  it('gets variables that are read, a configuration that loads, and no usable secret', () => {
    const [{ configMapRef }, { secretRef }] = main().envFrom;
    const env = { ...named('ConfigMap', configMapRef.name).data, ...named('Secret', secretRef.name).data };
    expect(template().spec.initContainers[0].envFrom).toEqual(main().envFrom);
    expect(unreadVariables(Object.keys(env))).toEqual([]);
    expect(() => loadSettings(env, folder)).toThrow('DATABASE_URL is not set');
    const filled = { ...env, DATABASE_URL: 'postgres://db', LAUNCHGATE_SECRET_KEY: 'k'.repeat(32) };
    expect(loadSettings(filled, folder).adminKey).toBeUndefined();

    const { config } = flagsOf(main().args);
    const mount = main().volumeMounts.find(({ mountPath }) => mountPath === dirname(config));
    const { configMap } = template().spec.volumes.find((volume) => volume.name === mount.name);
    writeFileSync(join(folder, 'mounted.yaml'), named('ConfigMap', configMap.name).data[basename(config)]);
    expect(loadConfig(join(folder, 'mounted.yaml'), filled).file.public_url).toBeDefined();
  });
});

it('gives each process longer to stop than it may take', () => {
  const [api, worker] = [named('Deployment', 'launchgate-api'), named('StatefulSet', 'launchgate-worker')].map(
    ({ spec }) => spec.template.spec,
  );
  const { shutdownDelay } = flagsOf(api.containers[0].args);
  expect(api.terminationGracePeriodSeconds * 1000).toBeGreaterThan(durationMs(shutdownDelay) + 30_000);
  expect(worker.terminationGracePeriodSeconds * 1000).toBeGreaterThan(durationMs('5m'));
});

import { join } from 'node:path';
import { playContainers, type Container } from './played-containers.js';

/** Does for one site what the controllers, a kubelet and an ingress would, from the objects that the cluster holds. */
export async function playCluster(cluster, namespace: string, folder: string, port: number) {
  const objects = await cluster.list('deployments,services,ingresses,secrets,configmaps', namespace);
  const ofKind = (kind) => objects.filter((object) => object.kind === kind);
  const named = (kind, name) => ofKind(kind).find(({ metadata }) => metadata.name === name);
  const behind = (service) =>
    ofKind('Deployment').find(({ spec }) =>
      Object.entries(named('Service', service).spec.selector).every(
        ([label, value]) => spec.template.metadata.labels[label] === value,
      ),
    );

  function containerOf(pod, { env, command, volumeMounts }): Container {
    const files = volumeMounts.flatMap(({ name, mountPath }) => {
      const { secret, configMap } = pod.volumes.find((volume) => volume.name === name);
      const read = (key) =>
        secret
          ? Buffer.from(named('Secret', secret.secretName).data[key], 'base64').toString()
          : named('ConfigMap', configMap.name).data[key];
      return (secret ?? configMap)?.items.map(({ key, path }) => [join(mountPath, path), read(key)]) ?? [];
    });
    const variables = env.map(({ name, value }) => [name, value]);
    return { env: Object.fromEntries(variables), command, files: Object.fromEntries(files) };
  }

  const [ingress] = ofKind('Ingress');
  const web = behind(ingress.spec.rules[0].http.paths[0].backend.service.name);
  const webPod = web.spec.template.spec;
  const wordpress = containerOf(webPod, webPod.containers[0]);
  const databaseHost = wordpress.env.LAUNCHGATE_DATABASE_HOST;
  const databasePod = behind(databaseHost).spec.template.spec;
  return playContainers(folder, 'cluster', {
    databaseHost,
    database: containerOf(databasePod, databasePod.containers[0]),
    provision: containerOf(webPod, webPod.initContainers[0]),
    wordpress,
    port,
  });
}

/** Writes the status of each Deployment, as its controller would. */
export async function reportRollouts(cluster, namespace: string, status: object) {
  for (const { metadata } of await cluster.list('deployments', namespace)) {
    const patch = JSON.stringify({ status: { observedGeneration: metadata.generation, ...status } });
    const target = ['deployment', metadata.name, '-n', namespace, '--subresource=status'];
    await cluster.kubectl(['patch', ...target, '--type=merge', '-p', patch]);
  }
}

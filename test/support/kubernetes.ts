import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startServer } from '../../src/platform/host/child-server.js';
import { LOOPBACK } from '../../src/platform/host/ports.js';
import type { Requirement } from '../../src/platform/host/requirement.js';
import { runProgram } from '../../src/platform/host/run-program.js';
import { giveToServers, serverFolder } from '../../src/platform/host/server-folder.js';
import { need, setUp } from '../../src/platform/host/set-up.js';

/** The folder of the three programs. Never the machine's own kubectl, which may be set up for a real cluster. */
export const controlPlaneRequirement: Requirement<string> = {
  id: 'kubernetes',
  title: 'kube-apiserver, etcd and kubectl',
  sources: [{ via: 'conda', packages: ['kubernetes-server=1.34', 'kubernetes-client=1.34', 'etcd'] }],
  find: ({ conda }) => Promise.resolve(conda && join(conda, 'bin')),
};

/**
 * A real API server on etcd, with RBAC and admission. It has no controller and no node, so no pod runs.
 * Its kubeconfig has the contexts `admin`, and `launchgate`, which has no rights until a test grants them.
 */
export async function startCluster(folder: string) {
  await setUp([controlPlaneRequirement], { yes: true });
  const bin = await need(controlPlaneRequirement);
  const cwd = await serverFolder(folder, 'cluster');
  const tokens = { admin: randomUUID(), launchgate: randomUUID() };
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  await writeFile(join(cwd, 'accounts.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
  await writeFile(
    join(cwd, 'tokens.csv'),
    `${tokens.admin},admin,1,system:masters\n${tokens.launchgate},launchgate,2\n`,
  );
  await giveToServers(cwd);

  const at = (port) => `http://${LOOPBACK}:${port}`;
  const etcd = await startServer({
    name: 'etcd',
    dataDir: folder,
    ports: { client: 'any', peer: 'any' },
    command: ({ client, peer }) => ({
      program: join(bin, 'etcd'),
      args: [
        ...['--data-dir=etcd', '--unsafe-no-fsync', '--heartbeat-interval=10', '--election-timeout=100'],
        ...[`--listen-client-urls=${at(client)}`, `--advertise-client-urls=${at(client)}`],
        ...[`--listen-peer-urls=${at(peer)}`, `--initial-advertise-peer-urls=${at(peer)}`],
        `--initial-cluster=default=${at(peer)}`,
      ],
      cwd,
    }),
    isReady: async ({ client }, signal) => (await fetch(`${at(client)}/health`, { signal })).ok,
  });

  const kubeconfig = join(folder, 'kubeconfig');
  const writeKubeconfig = (port) => {
    const cluster = { server: `https://${LOOPBACK}:${port}`, 'certificate-authority': join(cwd, 'tls/apiserver.crt') };
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'test', cluster }],
      users: Object.entries(tokens).map(([name, token]) => ({ name, user: { token } })),
      contexts: Object.keys(tokens).map((name) => ({ name, context: { cluster: 'test', user: name } })),
    };
    return writeFile(kubeconfig, JSON.stringify(config));
  };
  const kubectl = (args: string[], input?: object) => {
    const own = [`--kubeconfig=${kubeconfig}`, '--context=admin', `--cache-dir=${join(folder, 'kubectl')}`];
    return runProgram(join(bin, 'kubectl'), [...own, ...args], { input: input && JSON.stringify(input) });
  };
  const api = await startServer({
    name: 'kube-apiserver',
    dataDir: folder,
    ports: { https: 'any' },
    command: ({ https }) => ({
      program: join(bin, 'kube-apiserver'),
      args: [
        ...[`--etcd-servers=${at(etcd.ports.client)}`, `--bind-address=${LOOPBACK}`, `--secure-port=${https}`],
        ...[`--advertise-address=${LOOPBACK}`, '--endpoint-reconciler-type=none', '--cert-dir=tls'],
        ...['--token-auth-file=tokens.csv', '--authorization-mode=RBAC', '--service-cluster-ip-range=10.96.0.0/24'],
        ...['--service-account-key-file=accounts.key', '--service-account-signing-key-file=accounts.key'],
        '--service-account-issuer=https://cluster.invalid',
      ],
      cwd,
    }),
    async isReady({ https }, signal) {
      // Asking with kubectl costs a process, so not before the server listens.
      const refused = await fetch(at(https), { signal }).then(
        () => false,
        () => true,
      );
      if (refused) return false;
      await writeKubeconfig(https);
      return (await kubectl(['get', '--raw=/readyz'])) === 'ok';
    },
    readyTimeoutMs: 120_000,
  }).catch(async (error) => {
    await etcd.stop(0);
    throw error;
  });

  return {
    kubeconfig,
    program: join(bin, 'kubectl'),
    kubectl,
    apply: (...items) => kubectl(['apply', '--server-side', '-f', '-'], { apiVersion: 'v1', kind: 'List', items }),
    list: async (kinds, namespace) => JSON.parse(await kubectl(['get', kinds, '-n', namespace, '-o', 'json'])).items,
    async stop() {
      await api.stop(0);
      await etcd.stop(0);
    },
  };
}

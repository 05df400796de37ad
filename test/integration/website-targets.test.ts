import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { parseAllDocuments } from 'yaml';
import { freePort } from '../../src/platform/host/ports.js';
import { removeDataDir } from '../../src/platform/host/server-folder.js';
import { setUp } from '../../src/platform/host/set-up.js';
import { builtInRequirements } from '../../tools/requirements.js';
import { Kubectl } from '../../tools/wordpress/kubernetes/kubectl.js';
import { connect, OWNER } from '../host/tools/connect.js';
import { isUp, logIn, navigation, publishedPages, visit } from '../host/tools/visitor.js';
import { dockerStandIn } from '../support/docker-stand-in.js';
import { startCluster } from '../support/kubernetes.js';
import { playCluster, reportRollouts } from '../support/played-cluster.js';
import { scratchFolder } from '../support/servers.js';
import { useSystem } from '../support/system.js';

/** It means something to HTML, PHP, YAML, Compose and a shell. */
const TITLE = `no: L'Atelier "Nord" #1 \\ <?php exit; ?> $HOME \${X:?} $(id) {a} [gallery] &amp;`;
const KINDS = 'deployments,services,ingresses,networkpolicies,configmaps,secrets,persistentvolumeclaims';
const folder = scratchFolder();
const stops = [];
let cluster, clusterSettings, clusterPort, docker, blog;

async function startExistingWordPress() {
  const worker = await connect(join(folder, 'blog'));
  stops.push(() => worker.stop());
  const { url } = await worker.call('wordpress.install', { site: 'blog', ...OWNER });
  // As WordPress comes, with its own typography and order of pages.
  const [site] = readdirSync(join(folder, 'blog/wordpress'));
  for (const name of ['literal-text', 'navigation']) {
    rmSync(join(folder, 'blog/wordpress', site, `scripts/must-use/launchgate-${name}.php`));
  }
  const owner = await logIn(url, OWNER.admin_password);
  await owner.rest('settings', { title: 'Company blog' });
  await owner.rest('pages', { title: 'About', content: 'Since 1999', status: 'publish' });
  await owner.rest('posts', { title: 'Fall Promo', content: 'Last year', status: 'publish' });
  const passwords = {};
  for (const role of ['editor', 'author']) {
    const { id } = await owner.rest('users', {
      username: role,
      email: `${role}@example.com`,
      password: 'x',
      roles: [role],
    });
    passwords[role] = (await owner.rest(`users/${id}/application-passwords`, { name: 'Launchgate' })).password;
  }
  return { url, owner, passwords };
}

async function startPreparedCluster() {
  const started = await startCluster(folder);
  stops.push(() => started.stop());
  const rbac = 'rbac.authorization.k8s.io';
  const grant = (kind, namespace, resources, verbs) => {
    const metadata = { name: 'launchgate', namespace };
    const subjects = [{ kind: 'User', name: 'launchgate' }];
    return [
      { apiVersion: `${rbac}/v1`, kind, metadata, rules: [{ apiGroups: ['*'], resources, verbs }] },
      {
        apiVersion: `${rbac}/v1`,
        kind: `${kind}Binding`,
        metadata,
        subjects,
        roleRef: { kind, name: 'launchgate', apiGroup: rbac },
      },
    ];
  };
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  const all = ['get', 'list', 'create', 'patch', 'delete'];
  await started.apply(
    ...['web', 'crowded', 'locked'].map((name) => ({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name, labels },
    })),
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace: 'web' } },
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'neighbour', namespace: 'web' } },
    {
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata: { name: 'disk', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
      provisioner: 'example.com/disk',
    },
    {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'IngressClass',
      metadata: { name: 'edge' },
      spec: { controller: 'example.com/edge' },
    },
    ...grant('ClusterRole', undefined, ['storageclasses', 'ingressclasses'], ['list']),
    ...grant('Role', 'web', KINDS.split(','), all),
    ...grant('Role', 'crowded', KINDS.split(','), all),
    ...grant('Role', 'locked', KINDS.split(',').slice(0, -1), all),
  );
  return started;
}

beforeAll(async () => {
  await setUp(builtInRequirements, { yes: true });
  const started = [startPreparedCluster(), dockerStandIn(folder), startExistingWordPress(), freePort()];
  await Promise.allSettled(started);
  [cluster, docker, blog, clusterPort] = await Promise.all(started);
  stops.push(() => docker.stop());
  clusterSettings = {
    kubeconfig: cluster.kubeconfig,
    context: 'launchgate',
    kubectl: cluster.program,
    namespaces: ['web', 'crowded', 'locked'],
    site_url: `http://localhost:${clusterPort}`,
    ingress_class: 'edge',
    tenants: ['default'],
  };
}, 900_000);

const system = useSystem({
  config: () => ({
    mcpServers: {
      wordpress: {
        settings: {
          kubernetes: clusterSettings,
          local_docker: docker.settings,
          managed: Object.fromEntries(
            Object.entries({ blog: 'editor', guest: 'author', stale: 'editor' }).map(([name, user]) => [
              name,
              { url: blog.url, user },
            ]),
          ),
          application_passwords: { blog: blog.passwords.editor, guest: blog.passwords.author, stale: 'revoked' },
        },
      },
      qa: { settings: { addresses: { hosts: ['localhost', '127.0.0.1'], private_ranges: ['127.0.0.1', '::1'] } } },
    },
  }),
});

afterAll(async () => {
  for (const stop of stops) await stop();
  for (const dataDir of [join(folder, 'blog'), folder]) await removeDataDir(dataDir);
});

const ask = (prompt, answers = {}) => system.api.analyze({ prompt, answers, accept_defaults: true });
const problems = async (plan) => (await system.api.preview(plan)).problems.map(({ message }) => message);
const errors = ({ steps }) =>
  steps.flatMap(({ id, result }) => (result?.error ? [`${id}: ${result.error.message}`] : []));
const committed = ({ outputs }) =>
  execFileSync('git', ['-C', outputs.repository_path, 'log', '-p'], { encoding: 'utf8' });
const repositoryFile = ({ outputs }, path) => readFileSync(join(outputs.repository_path, path), 'utf8');

async function finished(plan, status = 'completed') {
  const done = await system.api.when(plan, (now) => now.status === status || now.status === 'needs_attention', 110);
  expect([done.status, errors(done)]).toEqual([status, []]);
  return done;
}

async function undo(plan) {
  const asked = await system.api.do(plan, 'undo');
  expect((await system.api.preview(asked)).changes.left).toEqual([]);
  await finished(await system.api.approve(asked), 'undone');
}

async function expectSetUp(plan) {
  const { site_url: url, admin_password, admin_user } = plan.outputs;
  const home = await visit(url);
  expect([home.querySelector('title').text, await navigation(url)]).toEqual([TITLE, ['Home', 'About', 'Contact']]);
  expect(home.querySelector('#launchgate-theme-css').rawText).toBe(repositoryFile(plan, 'theme/style.css'));
  const { value } = await system.api.do(plan, `secrets/${admin_password.$secret}/reveal`);
  const owner = await logIn(url, value, admin_user);
  expect((await owner.rest('settings')).email).toBe('web@example.com');
  expect(committed(plan)).not.toContain(value);
  return { owner, password: value };
}

describe('on Kubernetes', () => {
  const PROMPT = 'Create a WordPress site on Kubernetes, admin is web@example.com';
  const ready = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
  let plan, pods;

  /** A tool, with these changes to the operator's settings. */
  async function call(tool, args, changes = {}, tenant?) {
    const settings = { wordpress: { kubernetes: { ...clusterSettings, ...changes } } };
    const worker = await connect(join(folder, 'direct'), settings);
    return worker.call(`wordpress.${tool}`, args, tenant).finally(() => worker.stop());
  }

  it('names the rights that are missing, and cannot be approved', async () => {
    plan = await ask(`${PROMPT}, in the namespace locked`, { site_title: TITLE, subdomain: 'nord' });
    expect(await problems(plan)).toEqual([
      expect.stringContaining('may not: get, create, patch, delete persistentvolumeclaims.'),
    ]);
    expect((await system.api.act(plan, 'approve', { digest: plan.digest })).status).toBe(422);
  });

  it.each([
    ['a namespace that the operator has not listed', 'kubernetes/default/x', {}, /"default" is not allowed/],
    ['a context that does not exist', 'kubernetes/web/x', { context: 'gone' }, /context.*gone/],
    ['a machine with no kubectl', 'kubernetes/web/x', { kubectl: join(folder, 'none') }, /Install kubectl/],
    [
      'a tenant that the operator has not listed',
      'kubernetes/web/x',
      { tenants: ['acme'] },
      /not set up for this tenant/,
    ],
    ['a name that is an option of kubectl', 'kubernetes/--all/x', {}, /lower-case letters/],
    [
      'both classes at once',
      'kubernetes/web/x',
      { storage_class: 'fast', ingress_class: undefined },
      /no StorageClass "fast".*one of: disk.*\n.*no default IngressClass.*one of: edge/,
    ],
    ['what only the dry run shows', 'kubernetes/web/x', { ingress_annotations: { 'a b': '' } }, /Ingress.* is invalid/],
  ])('finds %s', async (_, site, changes, message) => {
    await expect(call('check_target', { site }, changes)).rejects.toThrow(message);
  });

  it('has an Ingress with TLS that the cluster accepts, and sends no field that it does not know', async () => {
    const tls = { site_url: 'https://{name}.example.com', tls_secret: '{name}-tls' };
    const { files } = await call('project_files', { site: 'kubernetes/web/x', title: 'no', subdomain: 'on' }, tls);
    const ingress = parseAllDocuments(files[0].content, { version: '1.1' }).at(-1).toJS();
    expect([ingress.spec.tls, Object.values(ingress.metadata.annotations)]).toEqual([
      [{ hosts: ['on.example.com'], secretName: 'on-tls' }],
      ['no', 'on'],
    ]);
    const kubectl = new Kubectl(clusterSettings, 'web', join(folder, 'kubectl'));
    await kubectl.apply([ingress], { dryRun: true });
    const misspelt = { ...ingress, spec: { ...ingress.spec, tsl: [] } };
    await expect(kubectl.apply([misspelt], { dryRun: true })).rejects.toThrow('.spec.tsl');
  });

  it('applies nothing before approval, then waits for the rollout', async () => {
    plan = await system.api.do(plan, 'intake', { answers: { namespace: 'web', analytics_id: 'G-TEST123456' } });
    expect([await problems(plan), (await cluster.list(KINDS, 'web')).length]).toEqual([[], 1]);
    await system.api.approve(plan);
    const waiting = await system.api.when(
      plan,
      ({ steps }) => steps.some(({ next_try_at }) => next_try_at) || errors({ steps }).length > 0,
    );
    const statusOf = (id) => waiting.steps.find((step) => step.id === id).status;
    expect([errors(waiting), statusOf('kubernetes_cluster.apply'), statusOf('container_setup.install')]).toEqual([
      [],
      'completed',
      'pending',
    ]);
  });

  it('has pods that the restricted standard admits, and its title as text', async () => {
    const deployments = await cluster.list('deployments', 'web');
    expect(deployments.map(({ metadata }) => metadata.annotations['kubernetes.io/description'])).toEqual([
      TITLE,
      TITLE,
    ]);
    const items = deployments.map(({ metadata: { name }, spec }) => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name },
      spec: spec.template.spec,
    }));
    const admitted = await cluster.kubectl(['create', '-n', 'web', '--dry-run=server', '-f', '-'], {
      apiVersion: 'v1',
      kind: 'List',
      items,
    });
    expect(admitted.match(/created/g)).toHaveLength(2);
  });

  it('is set up and checked once its pods run', async () => {
    pods = await playCluster(cluster, 'web', folder, clusterPort);
    stops.push(() => pods.stop());
    await reportRollouts(cluster, 'web', ready);
    plan = await finished(plan);
    expect(plan.outputs.site_url).toBe(`http://localhost:${clusterPort}`);
    const { owner, password } = await expectSetUp(plan);
    expect(JSON.stringify(await cluster.list(KINDS, 'web'))).not.toContain(btoa(password));
    // Only Launchgate's own password may run the commands.
    await expect(owner.rest('../../launchgate/v1/set-options', { blogname: 'x' })).rejects.toThrow('rest_forbidden');
  });

  it('has a repository with the applied objects, and none of their secrets', async () => {
    const file = join(plan.outputs.repository_path, 'deploy/kubernetes.yaml');
    // It ends with a failure if the cluster holds anything else.
    await cluster.kubectl(['diff', '--server-side', '--field-manager=launchgate', '-f', file]);
    expect(parseAllDocuments(readFileSync(file, 'utf8'))).toHaveLength(9);
    const [{ data }] = await cluster.list('secrets', 'web');
    const everything = committed(plan) + JSON.stringify([plan, await system.api.events(plan)]) + system.log();
    expect(
      Object.values(data)
        .flatMap((value) => [value, atob(value)])
        .filter((secret) => everything.includes(secret)),
    ).toEqual([]);
  });

  it('keeps its secrets and pages when it is applied and started again', async () => {
    const site = `kubernetes/web/${plan.plan_id}`;
    const [secrets, pages] = [await cluster.list('secrets', 'web'), await publishedPages(plan.outputs.site_url)];
    await call('deploy', { site, title: TITLE, subdomain: 'nord' });
    await pods.provisionAgain();
    await call('create_page', { site, title: 'About' });
    expect([await cluster.list('secrets', 'web'), await publishedPages(plan.outputs.site_url)]).toEqual([
      secrets,
      pages,
    ]);
    const rivals = ['kubernetes/web/second', 'kubernetes/crowded/second', `kubernetes/crowded/${plan.plan_id}`];
    await Promise.all(
      rivals.map((site) => expect(call('check_target', { site })).rejects.toThrow('in web already serves localhost')),
    );
    expect(await call('uninstall', { site }, { tenants: undefined }, 'acme')).toEqual({ removed: false });
  });

  it('is undone, leaving what is not its own', async () => {
    await undo(plan);
    // With no controller to release them, the claims stay marked for deletion.
    const left = (await cluster.list(KINDS, 'web')).filter(({ metadata }) => !metadata.deletionTimestamp);
    expect(left.map(({ metadata }) => metadata.name)).toEqual(['neighbour']);
  });

  it("reports a rollout that has given up, and neither takes nor deletes what is another's", async () => {
    const site = 'kubernetes/crowded/x';
    const { url } = await call('deploy', { site, title: 'x' });
    const conditions = [
      { type: 'Progressing', status: 'False', reason: 'ProgressDeadlineExceeded', message: 'Timed out.' },
    ];
    await reportRollouts(cluster, 'crowded', { conditions });
    await expect(call('deployment_status', { site, url })).rejects.toThrow('stopped making progress: Timed out.');

    const [{ metadata }] = await cluster.list('configmaps', 'crowded');
    await cluster.kubectl(['scale', '-n', 'crowded', `deployment/${metadata.name}`, '--replicas=2']);
    await expect(call('deploy', { site, title: 'x' })).rejects.toThrow(/conflict.*replicas/);
    await cluster.kubectl(['label', '-n', 'crowded', 'configmap', metadata.name, 'app.kubernetes.io/managed-by-']);
    await expect(call('deploy', { site, title: 'x' })).rejects.toThrow("exists, and is not this site's");
    await call('uninstall', { site });
    expect((await cluster.list('configmaps,deployments,secrets', 'crowded')).map(({ kind }) => kind)).toEqual([
      'ConfigMap',
    ]);
  });
});

describe('in Docker', () => {
  let plan;

  it('says before approval that no engine answers, and that the image lacks the theme', async () => {
    plan = await ask('Build a WordPress site in Docker, admin is web@example.com', {
      site_title: TITLE,
      theme: 'twentytwentyone',
    });
    expect(await problems(plan)).toEqual([
      expect.stringMatching(
        /No Docker engine answers at \S+docker\.sock.*\n- WordPress does not have the theme twentytwentyone/,
      ),
    ]);
  });

  it('is brought up, set up and checked once one does', async () => {
    await docker.start();
    plan = await system.api.do(plan, 'intake', { answers: { theme: 'twentytwentythree' } });
    expect([await problems(plan), docker.asked]).toEqual([[], []]);
    plan = await finished(await system.api.approve(plan));
    await expectSetUp(plan);
  });

  it('is published only on loopback, with its title as text and its secrets out of the repository', () => {
    const { services, secrets } = docker.asked[0].project;
    const ports = Object.values(services).flatMap(({ ports = [] }) => ports);
    expect(ports.map(({ host_ip, published }) => `http://${host_ip}:${published}`)).toEqual([plan.outputs.site_url]);
    // "compose config" prints a project, so it doubles each "$" again.
    expect(services.wordpress.labels['launchgate.title'].replaceAll('$$', '$')).toBe(TITLE);
    expect(repositoryFile(plan, 'deploy/compose.yaml')).toContain('service_completed_successfully');
    for (const { file } of Object.values(secrets)) expect(committed(plan)).not.toContain(readFileSync(file, 'utf8'));
  });

  it('is taken down with its volumes', async () => {
    await undo(plan);
    expect(docker.asked.at(-1)).toMatchObject({ verb: 'down', flags: expect.arrayContaining(['--volumes']) });
    expect([await isUp(plan.outputs.site_url), readdirSync(system.path('data/compose'))]).toEqual([false, []]);
  });
});

describe('on an existing WordPress', () => {
  const PROMPT = 'Add a campaign site called "Fall Promo" to our existing WordPress';
  const everything = async () => ({
    pages: await publishedPages(blog.url),
    posts: await blog.owner.rest('posts'),
    settings: await blog.owner.rest('settings'),
  });
  let plan, before;

  it.each([
    ['stale', 'does not accept the user and application password'],
    ['guest', 'may not edit_pages, publish_pages'],
  ])('says before approval why the site %s will not do', async (existing_site, reason) => {
    expect(await problems(await ask(PROMPT, { existing_site }))).toEqual([expect.stringContaining(reason)]);
  });

  it('says before approval what REST cannot do, and asks for none of it', async () => {
    before = await everything();
    plan = await ask(PROMPT, { existing_site: 'blog', pages: ['About', TITLE] });
    expect(plan.risks).toContainEqual(expect.stringContaining('cannot switch themes'));
    expect(Object.keys(plan.answers).filter((id) => /theme|admin|analytics/.test(id))).toEqual([]);
  });

  it('adds a section, hiding no post and taking over no page', async () => {
    plan = await finished(await system.api.approve(plan));
    const { site_url: url } = plan.outputs;
    expect(url).toMatch(/\/fall-promo-\w+\/$/);
    const links = (await visit(url)).querySelectorAll('nav.launchgate-contents a');
    expect(links.map((link) => [link.text, link.getAttribute('href').startsWith(url)])).toEqual([
      ['About', true],
      [TITLE, true],
    ]);
    expect((await visit(links[1].getAttribute('href'))).querySelector('h1').text).toBe(TITLE);
    expect((await visit(`${blog.url}/fall-promo/`)).text).toContain('Last year');
    expect(JSON.stringify([plan, await system.api.preview(plan)]) + system.log()).not.toContain(blog.passwords.editor);
  });

  it('keeps its address, and what an editor has added, when it is amended', async () => {
    const [section] = await blog.owner.rest(`pages?context=edit&slug=${plan.outputs.site_url.split('/').at(-2)}`);
    await blog.owner.rest(`pages/${section.id}`, { content: `<p>By an editor</p>${section.content.raw}` });
    const amended = await system.api.do(plan, 'amend', {
      answers: { site_title: 'Winter Promo', pages: ['Offers', 'About'] },
    });
    expect((await finished(await system.api.approve(amended))).outputs).toEqual(plan.outputs);
    const page = await visit(plan.outputs.site_url);
    expect([
      page.querySelector('h1').text,
      page.querySelectorAll('nav.launchgate-contents a').map(({ text }) => text),
    ]).toEqual(['Winter Promo', ['Offers', 'About']]);
    expect(page.text).toContain('By an editor');
  });

  it('is undone to just what was there, with its own pages in the trash', async () => {
    await undo(plan);
    expect(await everything()).toEqual(before);
    expect(await blog.owner.rest('pages?status=trash')).toHaveLength(4);
  });
});

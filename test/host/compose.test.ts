import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { beforeAll, expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { TUNING } from '../../src/app/embedded/temporal.js';
import { loadConfig } from '../../src/platform/config/load-config.js';
import { SEARCH_ATTRIBUTE_NAMES } from '../../src/platform/search-attributes.js';
import { runProgram } from '../../src/platform/host/run-program.js';
import { need, setUp } from '../../src/platform/host/set-up.js';
import { flagsOf, unreadVariables, unservedPaths } from '../support/deployed.js';
import { composeRequirement } from '../support/docker-stand-in.js';
import { projectRoot } from './scratch.js';

const secrets = { POSTGRES_PASSWORD: 'a', LAUNCHGATE_ADMIN_KEY: 'b', LAUNCHGATE_SECRET_KEY: 'c' };

async function config(env, profiles = []) {
  const chosen = profiles.flatMap((name) => ['--profile', name]);
  const args = ['--env-file', '/dev/null', ...chosen, 'config', '--format', 'json'];
  return JSON.parse(await runProgram(await need(composeRequirement), args, { cwd: projectRoot, env }));
}

const published = (all) =>
  Object.values(all).flatMap(({ ports = [] }) => ports.map((port) => `${port.host_ip}:${port.published}`));
/** The file of this repository that a container sees at `path`. */
const mounted = ({ volumes }, path) =>
  volumes.find(({ target }) => target === path)?.source ??
  join(volumes.find(({ target }) => target === dirname(path)).source, basename(path));
const configOf = (service) => loadConfig(mounted(service, flagsOf(service.command).config), service.environment).file;

let services;
/** With both profiles. */
let all;
beforeAll(async () => {
  await setUp([composeRequirement], { yes: true });
  ({ services } = await config(secrets));
  all = (await config({ ...secrets, CONFIG_DIR: './deploy/compose/kafka' }, ['kafka', 'monitoring'])).services;
});

it('starts the API and the worker once the migration is done and Temporal is up', () => {
  expect(Object.keys(services).sort()).toEqual(['api', 'migrate', 'postgres', 'temporal', 'worker']);
  for (const name of ['api', 'worker']) {
    expect(services[name].depends_on).toMatchObject({
      migrate: { condition: 'service_completed_successfully' },
      temporal: { condition: 'service_healthy' },
    });
  }
});

it('publishes only the API and the Temporal UI, on loopback', () => {
  expect(published(services)).toEqual(['127.0.0.1:3000', '127.0.0.1:8233']);
  expect(published(all).sort()).toEqual([3000, 3300, 8233, 9090, 9092].map((port) => `127.0.0.1:${port}`));
});

it('sets Temporal up as dev does', () => {
  const flags = SEARCH_ATTRIBUTE_NAMES.map((name) => `--search-attribute=${name}=Keyword`);
  expect(services.temporal.command).toEqual(expect.arrayContaining(flags));
  expect(services.temporal.command.filter((flag) => flag.startsWith('--dynamic-config-value'))).toEqual(
    TUNING.map((setting) => `--dynamic-config-value=${setting}`),
  );
});

it('names only commands, flags, variables, routes and files that exist', () => {
  flagsOf(services.migrate.command);
  for (const service of [services.api, services.worker]) {
    const { port, pathname } = new URL(/http:[^']+/.exec(service.healthcheck.test.at(-1))[0]);
    expect(flagsOf(service.command)).toMatchObject({ host: '0.0.0.0', port: Number(port) });
    expect(unservedPaths([pathname])).toEqual([]);
    expect(configOf(service)).toMatchObject({ public_url: `http://${published({ api: services.api })}` });
    expect(configOf(service).kafka).toBeUndefined();
  }
  const written = parse(readFileSync(join(projectRoot, 'docker-compose.yml'), 'utf8'))['x-launchgate'];
  expect(unreadVariables(Object.keys(written.environment))).toEqual([]);
  const binds = Object.values(all).flatMap(({ volumes = [] }) => volumes.filter(({ type }) => type === 'bind'));
  expect(binds.filter(({ source }) => !existsSync(source))).toEqual([]);
});

it("lets the runbooks' commands run in a container, with the service's own configuration", () => {
  const dockerfile = readFileSync(join(projectRoot, 'Dockerfile'), 'utf8');
  expect(dockerfile).toContain('ln -s /app/bin/launchgate.js /usr/local/bin/launchgate');
  const usual = join(dockerfile.match(/(?<=^WORKDIR ).*/gm).at(-1), 'launchgate.yaml');
  expect([services.api, services.worker].map(({ command }) => flagsOf(command).config)).toEqual([usual, usual]);
});

it("sends events to the kafka profile's broker, and to the topic that it creates", () => {
  const { brokers, topic } = configOf(all.api).kafka;
  expect(brokers.map(({ host }) => host)).toEqual(['kafka']);
  expect(all.kafka.environment.KAFKA_ADVERTISED_LISTENERS).toContain(`://kafka:${brokers[0].port},`);
  expect(all['kafka-topic'].command).toEqual(
    expect.arrayContaining([`--bootstrap-server=kafka:${brokers[0].port}`, `--topic=${topic}`]),
  );
});

it('has Prometheus scrape the API and the worker where they listen, with its rules mounted', () => {
  const { scrape_configs, rule_files } = parse(
    readFileSync(mounted(all.prometheus, '/etc/prometheus/prometheus.yml'), 'utf8'),
  );
  const targets = scrape_configs
    .flatMap(({ dns_sd_configs = [] }) => dns_sd_configs)
    .map(({ names, port }) => `${names}:${port}`);
  expect(targets).toEqual(['api', 'worker'].map((name) => `${name}:${flagsOf(all[name].command).port}`));
  const rules = rule_files.map((file) => mounted(all.prometheus, resolve('/etc/prometheus', file)));
  expect(rules.map((file) => basename(file))).toEqual(['alerts.yml']);
});

it.each(Object.keys(secrets))('has no default for %s', async (name) => {
  await expect(config({ ...secrets, [name]: '' })).rejects.toThrow(`required variable ${name} is missing`);
});

it('mounts the dashboards where Grafana is told to look, and has the Prometheus that it is told to ask', () => {
  const provisioned = (file) =>
    parse(readFileSync(join(mounted(all.grafana, '/etc/grafana/provisioning'), file), 'utf8'));
  const [{ options }] = provisioned('dashboards/launchgate.yml').providers;
  const { hostname, port } = new URL(provisioned('datasources/prometheus.yml').datasources[0].url);
  expect(existsSync(join(mounted(all.grafana, options.path), 'launchgate.json'))).toBe(true);
  expect(all[hostname].ports).toMatchObject([{ target: Number(port) }]);
});

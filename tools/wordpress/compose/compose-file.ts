import { LOOPBACK } from '../../../src/platform/host/ports.js';
import type { TextFile } from '../../git/commit-files.js';
import { below, digestOf } from '../../website/text-files.js';
import { CODE, DATABASE, SECRET_NAMES, SECRETS, WORDPRESS } from '../containers/containers.js';
import type { Images } from '../settings.js';
import { siteCode } from '../site-code.js';

export const PORT_VARIABLE = 'LAUNCHGATE_SITE_PORT';
const PORT = `\${${PORT_VARIABLE}:?set it in .env}`;

/** Compose fills in variables in every value, quoted or not. */
const literal = (text: string): string => text.replaceAll('$', '$$$$');

/** The project without its `.env` and `secrets/`. The first file is compose.yaml. */
export async function composeFiles(
  instance: string,
  title: string,
  images: Images,
): Promise<[TextFile, ...TextFile[]]> {
  const code = await siteCode('container', images.themes);
  const container = (image: string, { user, secrets }: { user: number; secrets: string[] }): object => ({
    image: literal(image),
    user: `${user}:${user}`,
    cap_drop: ['ALL'],
    security_opt: ['no-new-privileges:true'],
    secrets: secrets.map((source) => ({ source, target: `${SECRETS}/${source}` })),
    // With the digest, a new release's PHP starts new containers.
    labels: { 'launchgate.title': literal(title), 'launchgate.code': digestOf(code) },
  });
  const wordpress = {
    ...container(images.wordpress, WORDPRESS),
    environment: WORDPRESS.environment(`http://${LOOPBACK}:${PORT}`, 'database', images),
    volumes: [`wordpress:${WORDPRESS.data}`, `./launchgate:${CODE}:ro`],
  };
  const project = {
    name: instance,
    services: {
      database: {
        ...container(images.mariadb, DATABASE),
        restart: 'unless-stopped',
        environment: DATABASE.environment,
        volumes: [`database:${DATABASE.data}`],
        healthcheck: { test: ['CMD', ...DATABASE.healthCheck], interval: '5s', timeout: '5s', start_period: '5m' },
      },
      provision: {
        ...wordpress,
        entrypoint: WORDPRESS.provision,
        depends_on: { database: { condition: 'service_healthy' } },
      },
      wordpress: {
        ...wordpress,
        restart: 'unless-stopped',
        ports: [`${LOOPBACK}:${PORT}:80`],
        depends_on: { provision: { condition: 'service_completed_successfully' } },
      },
    },
    volumes: { database: {}, wordpress: {} },
    secrets: Object.fromEntries(SECRET_NAMES.map((name) => [name, { file: `./secrets/${name}` }])),
  };
  const { stringify } = await import('yaml');
  const head = `# It also needs ${PORT_VARIABLE} in .env, and a file of letters and digits for each of its secrets.\n`;
  const text = stringify(project, { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 });
  return [
    { path: 'compose.yaml', content: head + text },
    { path: '.gitignore', content: '/.env\n/secrets/\n' },
    ...below('launchgate', code),
  ];
}

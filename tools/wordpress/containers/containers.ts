// What Kubernetes and Compose have in common: the official images, run with Launchgate's PHP and three secrets.
import { randomBytes } from 'node:crypto';
import type { Images } from '../settings.js';

export const CODE = '/opt/launchgate';
export const SECRETS = '/etc/launchgate';

export const WORDPRESS = {
  user: 33,
  data: '/var/www/html',
  secrets: ['database-password', 'application-password'],
  /** The image's own script fills the volume with WordPress, then runs the rest of the line there. */
  provision: ['docker-ensure-installed.sh', 'php', `${CODE}/container/provision.php`],
  environment: (url: string, databaseHost: string, { themes: [theme] }: Images): Record<string, string> => ({
    LAUNCHGATE_SITE_URL: url,
    LAUNCHGATE_DATABASE_HOST: databaseHost,
    LAUNCHGATE_DEFAULT_THEME: theme,
    LAUNCHGATE_CODE: CODE,
    LAUNCHGATE_SECRETS: SECRETS,
  }),
};

export const DATABASE = {
  user: 999,
  data: '/var/lib/mysql',
  secrets: ['database-password', 'database-root-password'],
  healthCheck: ['healthcheck.sh', '--connect', '--innodb_initialized'],
  environment: {
    MARIADB_DATABASE: 'wordpress',
    MARIADB_USER: 'wordpress',
    MARIADB_PASSWORD_FILE: `${SECRETS}/database-password`,
    // The image would print a root password of its own making in its log.
    MARIADB_ROOT_PASSWORD_FILE: `${SECRETS}/database-root-password`,
    MARIADB_ROOT_HOST: 'localhost',
    MARIADB_AUTO_UPGRADE: '1',
  },
};

export const SECRET_NAMES = [...new Set([...WORDPRESS.secrets, ...DATABASE.secrets])];

/** Only letters and digits, since WordPress drops every other character of an application password. */
export const newSecret = (): string => randomBytes(24).toString('hex');

<?php
// For WordPress in a container. Free of secrets: they are mounted as files, and WordPress keeps its salts in the database.

function launchgate_secret(string $name): string
{
    return trim(file_get_contents(getenv('LAUNCHGATE_SECRETS') . "/$name"));
}

define('WP_HOME', getenv('LAUNCHGATE_SITE_URL'));
define('WP_SITEURL', WP_HOME);
define('WP_DEFAULT_THEME', getenv('LAUNCHGATE_DEFAULT_THEME'));
// Not from __DIR__: Kubernetes changes the real path of a mounted folder, and WordPress stores this one.
define('WPMU_PLUGIN_DIR', getenv('LAUNCHGATE_CODE') . '/must-use');
define('DISALLOW_FILE_EDIT', true);

if (str_starts_with(WP_HOME, 'https:')) {
    // TLS ends at the ingress.
    $_SERVER['HTTPS'] = 'on';
} else {
    // Plain HTTP is only ever on loopback. WordPress allows application passwords over it only in this environment.
    define('WP_ENVIRONMENT_TYPE', 'local');
}

define('DB_HOST', getenv('LAUNCHGATE_DATABASE_HOST'));
define('DB_NAME', 'wordpress');
define('DB_USER', 'wordpress');
define('DB_PASSWORD', launchgate_secret('database-password'));
define('DB_CHARSET', 'utf8mb4');
define('DB_COLLATE', '');
$table_prefix = 'wp_';

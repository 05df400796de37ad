<?php
// The same for every site, and free of secrets: WordPress keeps its salts in the database.

define('WP_HOME', getenv('LAUNCHGATE_SITE_URL'));
define('WP_SITEURL', WP_HOME);
define('WP_ENVIRONMENT_TYPE', 'local');
define('WP_DEFAULT_THEME', 'twentytwentythree');

// A socket's path holds about 100 bytes, so it is named relative to the database's folder.
chdir(dirname(ABSPATH) . '/database');
ini_set('mysqli.default_socket', 'mariadb.sock');
define('DB_HOST', 'localhost');
define('DB_NAME', 'wordpress');
define('DB_USER', 'wordpress');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
define('DB_COLLATE', '');
$table_prefix = 'wp_';

// All sites run as one system user: an owner who could add PHP could read the other sites.
define('DISALLOW_FILE_MODS', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
define('WP_HTTP_BLOCK_EXTERNAL', true);

require_once ABSPATH . 'wp-settings.php';

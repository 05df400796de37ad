<?php
// Decides what `php -S` does with a request. Only the scripts named here run, and only assets are sent as files.

// Set first, so that the shared WordPress code loads this site's wp-config.php and not the system's.
define('ABSPATH', dirname(__DIR__) . '/public/');

function launchgate_is_script(string $path): bool
{
    if (in_array($path, ['/wp-admin/install.php', '/wp-admin/setup-config.php'], true)) {
        return false;
    }
    return preg_match('#^/(wp-login|wp-cron|wp-comments-post|wp-admin/[a-z-]+)\.php$#D', $path) === 1;
}

function launchgate_is_asset(string $path): bool
{
    return preg_match('#^/wp-(admin|includes|content)/#', $path) === 1
        && preg_match('#/\.|\.ph(p|tml|ar)|\x00#i', $path) === 0;
}

$launchgate_path = rawurldecode(explode('?', $_SERVER['REQUEST_URI'], 2)[0]);
if ($launchgate_path === '/wp-admin/') {
    return false;
}
if ($launchgate_path === '/wp-cron.php') {
    // It takes ABSPATH as a sign that WordPress is loaded.
    require ABSPATH . 'wp-load.php';
}
if ((launchgate_is_script($launchgate_path) || launchgate_is_asset($launchgate_path))
    && is_file(ABSPATH . $launchgate_path)) {
    return false;
}

$_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = '/index.php';
$_SERVER['SCRIPT_FILENAME'] = ABSPATH . 'index.php';
unset($_SERVER['PATH_INFO']);
require ABSPATH . 'index.php';

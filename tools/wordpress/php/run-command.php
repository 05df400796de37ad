<?php
// Runs one file of commands/ inside a local WordPress. The request comes on standard input, which keeps a password out
// of the process list. The answer is the last line of standard output.

define('ABSPATH', dirname(__DIR__) . '/public/');
define('DISABLE_WP_CRON', true);

require __DIR__ . '/commands.php';

$launchgate_request = json_decode(stream_get_contents(STDIN), true, flags: JSON_THROW_ON_ERROR);

$_SERVER['HTTP_HOST'] = substr(getenv('LAUNCHGATE_SITE_URL'), strlen('http://'));
$_SERVER['SERVER_NAME'] = parse_url(getenv('LAUNCHGATE_SITE_URL'), PHP_URL_HOST);
$_SERVER['REQUEST_URI'] = '/';

function launchgate_fail(string $message): never
{
    echo "\n", json_encode(['error' => wp_strip_all_tags($message)], JSON_INVALID_UTF8_SUBSTITUTE), "\n";
    exit(0);
}

$launchgate_command = launchgate_load_command($launchgate_request['command']);
if ($launchgate_request['command'] === 'install') {
    chdir(dirname(ABSPATH) . '/database');
    (new mysqli('localhost', 'wordpress', '', socket: 'mariadb.sock'))
        ->query('CREATE DATABASE IF NOT EXISTS wordpress CHARACTER SET utf8mb4');
}

require ABSPATH . 'wp-includes/plugin.php';
// By default WordPress prints a web page when it gives up.
add_filter('wp_die_handler', fn () => function (string|WP_Error $reason): never {
    launchgate_fail(is_wp_error($reason) ? $reason->get_error_message() : $reason);
});
require ABSPATH . 'wp-load.php';

try {
    $launchgate_result = launchgate_run($launchgate_command, $launchgate_request['input']);
} catch (Throwable $failure) {
    launchgate_fail($failure->getMessage());
}
echo "\n", json_encode(['result' => $launchgate_result], JSON_THROW_ON_ERROR), "\n";

<?php
// Runs one file of commands/ inside WordPress. The request comes on standard input, which keeps a password out of
// the process list. The answer is the last line of standard output.

define('ABSPATH', dirname(__DIR__) . '/public/');
define('DISABLE_WP_CRON', true);

$launchgate_request = json_decode(stream_get_contents(STDIN), true, flags: JSON_THROW_ON_ERROR);

// A command outlives a worker that was killed; the next one waits for it here.
$launchgate_turn = fopen(dirname(__DIR__) . '/command.lock', 'c');
flock($launchgate_turn, LOCK_EX);

$_SERVER['HTTP_HOST'] = substr(getenv('LAUNCHGATE_SITE_URL'), strlen('http://'));
$_SERVER['SERVER_NAME'] = parse_url(getenv('LAUNCHGATE_SITE_URL'), PHP_URL_HOST);
$_SERVER['REQUEST_URI'] = '/';

/** WordPress stores titles as HTML. */
function launchgate_html(string $text): string
{
    return htmlspecialchars($text, ENT_NOQUOTES, 'UTF-8');
}

function launchgate_checked(mixed $result): mixed
{
    if (is_wp_error($result)) {
        throw new RuntimeException($result->get_error_message());
    }
    return $result;
}

function launchgate_fail(string $message): never
{
    echo "\n", json_encode(['error' => wp_strip_all_tags($message)], JSON_INVALID_UTF8_SUBSTITUTE), "\n";
    exit(0);
}

// Loaded before WordPress, so that a command can replace its pluggable functions.
$launchgate_command = require __DIR__ . '/commands/' . basename($launchgate_request['command']) . '.php';

require ABSPATH . 'wp-includes/plugin.php';
// By default WordPress prints a web page when it gives up.
add_filter('wp_die_handler', fn () => function (string|WP_Error $reason): never {
    launchgate_fail(is_wp_error($reason) ? $reason->get_error_message() : $reason);
});
// From the first query on, a lost database ends the command: a new connection would be outside its transaction.
add_filter('query', function (string $query): string {
    $GLOBALS['wpdb']->reconnect_retries = 0;
    return $query;
});
require ABSPATH . 'wp-load.php';
add_filter('pre_wp_mail', '__return_true');
kses_remove_filters();

// One transaction: a command that fails or is killed leaves no half-made page.
$wpdb->query('SET autocommit = 0');
$EZSQL_ERROR = [];
try {
    $launchgate_result = $launchgate_command($launchgate_request['input']);
    // WordPress only notes a failed query. While installing, it asks for missing tables on purpose.
    $launchgate_lost = wp_installing() ? null : $EZSQL_ERROR[0]['error_str'] ?? null;
    if ($launchgate_lost !== null || $wpdb->query('COMMIT') === false) {
        $launchgate_lost ??= $wpdb->last_error;
        throw new RuntimeException("the database did not store the change ($launchgate_lost); try again");
    }
} catch (Throwable $failure) {
    launchgate_fail($failure->getMessage());
}
echo "\n", json_encode(['result' => (object) $launchgate_result], JSON_THROW_ON_ERROR), "\n";

<?php
// How a file of commands/ is run, whether it was asked for on the command line or through the REST API.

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

/** One that replaces a pluggable function must be loaded before WordPress is. */
function launchgate_load_command(string $name): callable
{
    return require __DIR__ . '/commands/' . basename($name) . '.php';
}

/** One command at a time, in one transaction: one that fails or is killed leaves no half-made page. */
function launchgate_run(callable $command, array $input): object
{
    global $wpdb, $EZSQL_ERROR;
    add_filter('pre_wp_mail', '__return_true');
    kses_remove_filters();
    // A lost database ends the command: a new connection would be outside its transaction.
    $wpdb->reconnect_retries = 0;
    // A command outlives a worker that was killed; the next one waits for it here.
    if ($wpdb->get_var("SELECT GET_LOCK('launchgate', 100)") !== '1') {
        throw new RuntimeException('another command has not ended; try again');
    }
    // What was read before the wait may have changed during it.
    wp_cache_delete('alloptions', 'options');
    wp_cache_delete('notoptions', 'options');

    $wpdb->query('SET autocommit = 0');
    $EZSQL_ERROR = [];
    $result = $command($input);
    // WordPress only notes a failed query. While installing, it asks for missing tables on purpose.
    $lost = wp_installing() ? null : $EZSQL_ERROR[0]['error_str'] ?? null;
    if ($lost !== null || $wpdb->query('COMMIT') === false) {
        $lost ??= $wpdb->last_error;
        throw new RuntimeException("the database did not store the change ($lost); try again");
    }
    return (object) $result;
}

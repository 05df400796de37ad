<?php
// Runs in WordPress's folder before the web server starts, so that no visitor ever meets the installer. Installs
// WordPress unless that is done, and gives Launchgate the application password with which it does the rest.

define('ABSPATH', getcwd() . '/');
define('DISABLE_WP_CRON', true);
// An installation that was killed has left empty tables, which WordPress would refuse to look past.
define('WP_REPAIRING', true);

require dirname(__DIR__) . '/commands.php';

function launchgate_give_up(string $reason): never
{
    fwrite(STDERR, strip_tags($reason) . "\n");
    exit(1);
}

function launchgate_wait_for_database(): void
{
    $password = trim(file_get_contents(getenv('LAUNCHGATE_SECRETS') . '/database-password'));
    for ($deadline = time() + 300; ; sleep(1)) {
        try {
            (new mysqli(getenv('LAUNCHGATE_DATABASE_HOST'), 'wordpress', $password, 'wordpress'))->close();
            return;
        } catch (mysqli_sql_exception $failure) {
            if (time() > $deadline) {
                launchgate_give_up("The database does not answer: {$failure->getMessage()}");
            }
        }
    }
}

function launchgate_grant_access(int $owner): void
{
    $password = launchgate_secret('application-password');
    $earlier = get_option('launchgate_application_password');
    if ($earlier) {
        WP_Application_Passwords::delete_application_password($owner, $earlier);
    }
    add_filter('random_password', fn (): string => $password);
    [, $made] = launchgate_checked(
        WP_Application_Passwords::create_new_application_password($owner, ['name' => 'Launchgate'])
    );
    update_option('launchgate_application_password', $made['uuid'], false);
}

if (!is_file(ABSPATH . 'wp-config.php')) {
    file_put_contents(ABSPATH . 'wp-config.draft', <<<'PHP'
        <?php
        require getenv('LAUNCHGATE_CODE') . '/container/wp-config.php';
        require_once ABSPATH . 'wp-settings.php';

        PHP);
    rename(ABSPATH . 'wp-config.draft', ABSPATH . 'wp-config.php');
}
launchgate_wait_for_database();

$_SERVER['HTTP_HOST'] = $_SERVER['SERVER_NAME'] = parse_url(getenv('LAUNCHGATE_SITE_URL'), PHP_URL_HOST);
$_SERVER['REQUEST_URI'] = '/';
$launchgate_install = launchgate_load_command('install');

require ABSPATH . 'wp-includes/plugin.php';
// By default WordPress gives up with the exit status 0.
add_filter('wp_die_handler', fn () => function (string|WP_Error $reason): never {
    launchgate_give_up(is_wp_error($reason) ? $reason->get_error_message() : $reason);
});
require ABSPATH . 'wp-load.php';

try {
    launchgate_run(function () use ($launchgate_install): array {
        if (!get_option('launchgate_owner')) {
            // The owner's address and password come later, so that the cluster never holds them.
            $launchgate_install(['user' => 'admin', 'email' => 'admin@example.invalid']);
        }
        $owner = get_userdata((int) get_option('launchgate_owner'));
        // A site whose owner has deleted the account must still start.
        if ($owner) {
            launchgate_grant_access($owner->ID);
        }
        return [];
    }, []);
} catch (Throwable $failure) {
    launchgate_give_up($failure->getMessage());
}

<?php
/**
 * Plugin Name: Launchgate commands
 * Description: Lets Launchgate set the site up with its application password, with the commands that a local site runs.
 */

add_action('rest_api_init', function (): void {
    register_rest_route('launchgate/v1', '/(?P<command>set-owner|set-options|activate-theme|create-page|remove-page)', [
        'methods' => 'POST',
        'permission_callback' => fn (): bool => current_user_can('manage_options')
            && rest_get_authenticated_app_password() === get_option('launchgate_application_password'),
        'callback' => function (WP_REST_Request $request): object {
            require_once getenv('LAUNCHGATE_CODE') . '/commands.php';
            try {
                $command = launchgate_load_command($request->get_url_params()['command']);
                return launchgate_run($command, $request->get_json_params());
            } catch (Throwable $failure) {
                $GLOBALS['wpdb']->query('ROLLBACK');
                return new WP_Error('launchgate_refused', wp_strip_all_tags($failure->getMessage()), ['status' => 422]);
            }
        },
    ]);
});

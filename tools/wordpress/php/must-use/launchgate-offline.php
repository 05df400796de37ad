<?php
/**
 * Plugin Name: Launchgate offline
 * Description: Switches off what would call wordpress.org. The system's packages bring updates.
 */

foreach (['_maybe_update_core', '_maybe_update_plugins', '_maybe_update_themes'] as $launchgate_check) {
    remove_action('admin_init', $launchgate_check);
}
remove_action('init', 'wp_schedule_update_checks');
remove_action('load-plugins.php', 'wp_update_plugins');
remove_action('load-themes.php', 'wp_update_themes');
remove_action('wp_head', 'print_emoji_detection_script', 7);
add_filter('should_load_remote_block_patterns', '__return_false');
add_action('admin_init', fn () => remove_action('admin_print_scripts', 'print_emoji_detection_script'));
add_action('wp_dashboard_setup', fn () => remove_meta_box('dashboard_primary', 'dashboard', 'side'));

<?php
/**
 * Plugin Name: Launchgate analytics
 * Description: Adds the Google Analytics tag to every page, when the site has a measurement id.
 */

add_action('wp_head', function (): void {
    $id = get_option('launchgate_analytics_id');
    if (!$id) {
        return;
    }
    wp_print_script_tag(['async' => true, 'src' => 'https://www.googletagmanager.com/gtag/js?id=' . rawurlencode($id)]);
    wp_print_inline_script_tag(
        'window.dataLayer = window.dataLayer || []; function gtag() { dataLayer.push(arguments); } '
        . 'gtag("js", new Date()); gtag("config", ' . wp_json_encode($id, JSON_HEX_TAG) . ');'
    );
});

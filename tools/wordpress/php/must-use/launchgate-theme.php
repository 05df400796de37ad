<?php
/**
 * Plugin Name: Launchgate theme
 * Description: Offers the site's child themes, prints the styles of the active one, and names its parent on each page.
 */

register_theme_directory(WPMU_PLUGIN_DIR . '/themes');

add_action('wp_head', function (): void {
    // For the quality check: a block theme may load no file of its own.
    printf('<meta name="launchgate-theme" content="%s">' . "\n", esc_attr(get_template()));
    // Printed, since in a container the folder is outside the web server's root.
    $styles = WPMU_PLUGIN_DIR . '/themes/' . get_stylesheet() . '/style.css';
    if (is_file($styles)) {
        echo '<style id="launchgate-theme-css">', file_get_contents($styles), "</style>\n";
    }
});

<?php
/**
 * Plugin Name: Launchgate theme name
 * Description: Names the theme that drew each page, for the quality check. A block theme may load no file of its own.
 */

add_action('wp_head', function (): void {
    printf('<meta name="launchgate-theme" content="%s">' . "\n", esc_attr(get_stylesheet()));
});

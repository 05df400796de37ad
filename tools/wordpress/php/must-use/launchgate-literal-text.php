<?php
/**
 * Plugin Name: Launchgate literal text
 * Description: Shows titles with the characters that were typed: no curled quotes, joined dashes or corrected names.
 */

add_filter('run_wptexturize', '__return_false');
foreach (['the_title', 'the_content', 'wp_title', 'document_title'] as $launchgate_hook) {
    remove_filter($launchgate_hook, 'capital_P_dangit', 11);
}

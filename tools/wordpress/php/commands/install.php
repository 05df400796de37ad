<?php
// Makes WordPress's tables, the owner's account and a home page.

require dirname(__DIR__) . '/check-email.php';
require dirname(__DIR__) . '/choose-theme.php';

define('WP_INSTALLING', true);

/** Takes the place of WordPress's own, which adds "Hello world!", "Sample Page" and a draft privacy policy. */
function wp_install_defaults(int $owner): void
{
    $category = launchgate_checked(wp_insert_term('News', 'category'));
    update_option('default_category', $category['term_id']);

    // Blocks that read the title and the pages on each visit, so that no later change rewrites this page.
    $content = <<<'HTML'
        <!-- wp:paragraph {"fontSize":"large"} -->
        <p class="has-large-font-size">Welcome to</p>
        <!-- /wp:paragraph -->

        <!-- wp:site-title {"isLink":false,"style":{"typography":{"fontSize":"3.5rem","lineHeight":"1.15"}}} /-->

        <!-- wp:page-list {"className":"launchgate-contents"} /-->
        HTML;
    $home = launchgate_checked(wp_insert_post([
        'post_type' => 'page',
        'post_status' => 'publish',
        'post_author' => $owner,
        'post_title' => 'Home',
        'post_content' => wp_slash($content),
        'menu_order' => -1,
    ], true));
    update_option('show_on_front', 'page');
    update_option('page_on_front', $home);
}

return function (array $input): array {
    require_once ABSPATH . 'wp-admin/includes/upgrade.php';
    launchgate_check_email($input['email']);
    // Without this, WordPress would ask the site over HTTP which links work.
    add_filter('pre_option_permalink_structure', $pretty = fn () => '/%postname%/');
    // The owner's real password is set by `set-owner`, the one place that handles it.
    wp_install('', $input['user'], $input['email'], true, '', wp_generate_password(32));
    remove_filter('pre_option_permalink_structure', $pretty);

    $options = [
        'permalink_structure' => '/%postname%/',
        'rewrite_rules' => '',
        'blogdescription' => '',
        'default_comment_status' => 'closed',
        'default_ping_status' => 'closed',
        'default_pingback_flag' => 0,
        'show_avatars' => 0,
        'use_smilies' => 0,
        'fresh_site' => 0,
        'launchgate_owner' => username_exists($input['user']),
    ];
    foreach ($options as $name => $value) {
        update_option($name, $value);
    }
    launchgate_choose_theme(WP_DEFAULT_THEME);
    return [];
};

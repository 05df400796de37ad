<?php

require dirname(__DIR__) . '/find-page.php';

function launchgate_slug(string $title): string
{
    $slug = sanitize_title(launchgate_html($title), 'untitled');
    // Addresses such as /wp-admin/ and /wp-json/ belong to WordPress.
    return str_starts_with($slug, 'wp-') ? "page-$slug" : $slug;
}

function launchgate_insert_page(string $title, string $text): int
{
    // Brackets would start a shortcode, and an address on a line of its own would be fetched and embedded.
    $paragraph = str_replace(['[', '://'], ['&#91;', '&#58;//'], launchgate_html($text));
    return launchgate_checked(wp_insert_post(wp_slash([
        'post_type' => 'page',
        'post_status' => 'publish',
        'post_author' => (int) get_option('launchgate_owner'),
        'post_title' => launchgate_html($title),
        'post_name' => launchgate_slug($title),
        'post_content' => "<!-- wp:paragraph -->\n<p>$paragraph</p>\n<!-- /wp:paragraph -->",
        'meta_input' => [LAUNCHGATE_PAGE_KEY => launchgate_page_key($title)],
    ]), true));
}

return function (array $input): array {
    $page = launchgate_own_page($input['title']) ?? launchgate_other_page($input['title']);
    if ($page?->post_status === 'trash') {
        add_filter('wp_untrash_post_status', fn () => 'publish');
        wp_untrash_post($page->ID);
    }
    $id = $page?->ID ?? launchgate_insert_page($input['title'], $input['text']);
    return ['id' => $id, 'url' => get_permalink($id)];
};

<?php
// A page is known by the title that it was made with: slugs collide, and the owner may rename it.

const LAUNCHGATE_PAGE_KEY = '_launchgate_page';

/** Hashed, because the database compares text without regard to case or accents. */
function launchgate_page_key(string $title): string
{
    return hash('sha256', $title);
}

function launchgate_own_page(string $title): ?WP_Post
{
    return get_posts([
        'post_type' => 'page',
        'post_status' => array_keys(get_post_stati()),
        'meta_key' => LAUNCHGATE_PAGE_KEY,
        'meta_value' => launchgate_page_key($title),
    ])[0] ?? null;
}

/** The home page, or a page that the owner published, if it has this title. */
function launchgate_other_page(string $title): ?WP_Post
{
    foreach (get_pages() as $page) {
        $shown = html_entity_decode($page->post_title, ENT_QUOTES | ENT_HTML5, 'UTF-8');
        $is_home = $page->ID === (int) get_option('page_on_front');
        if ($is_home ? strcasecmp($shown, $title) === 0 : $shown === $title) {
            return $page;
        }
    }
    return null;
}

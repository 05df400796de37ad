<?php
/**
 * Plugin Name: Launchgate navigation
 * Description: Lists the pages in the planned order in every theme, until the site has a menu of its own.
 */

// The home page, then the planned pages, then the rest. An order that the owner gives to pages comes first.
add_filter('get_pages', function (array $pages, array $query): array {
    if (!str_starts_with($query['sort_column'], 'menu_order')) {
        return $pages;
    }
    $planned = array_flip(array_unique(get_option('launchgate_page_order', [])));
    $rank = fn (WP_Post $page): array => [
        $page->menu_order,
        $planned[html_entity_decode($page->post_title, ENT_QUOTES | ENT_HTML5, 'UTF-8')] ?? PHP_INT_MAX,
    ];
    usort($pages, fn (WP_Post $a, WP_Post $b): int => $rank($a) <=> $rank($b));
    return $pages;
}, 10, 2);

// A classic theme shows no navigation until a menu is assigned.
add_filter('has_nav_menu', fn (bool $has, string $location): bool => $has || ($location === 'primary' && !is_admin()), 10, 2);
add_filter('wp_nav_menu_args', function (array $menu): array {
    if ($menu['theme_location'] === 'primary') {
        $menu['fallback_cb'] = function (array $menu): void {
            add_filter('page_css_class', fn (array $classes): array => [...$classes, 'menu-item']);
            $items = wp_list_pages(['title_li' => '', 'depth' => 1, 'echo' => false]);
            $list = sprintf($menu['items_wrap'], 'primary-menu', esc_attr($menu['menu_class']), $items);
            printf('<div class="%s">%s</div>', esc_attr($menu['container_class']), $list);
        };
    }
    return $menu;
});

// The home page is headed by the site's name, not by the word "Home", and does not list itself.
add_filter('render_block_core/post-title', function (string $html, array $block, WP_Block $instance): string {
    return is_front_page() && ($instance->context['postId'] ?? null) === (int) get_option('page_on_front') ? '' : $html;
}, 10, 3);

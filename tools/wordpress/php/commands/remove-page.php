<?php
// To the trash, because the owner may have written on it. A page that Launchgate did not make stays.

require dirname(__DIR__) . '/find-page.php';

return function (array $input): array {
    $page = launchgate_own_page($input['title']);
    $removed = $page !== null && $page->post_status !== 'trash';
    if ($removed && !wp_trash_post($page->ID)) {
        throw new RuntimeException("the page \"{$input['title']}\" could not be moved to the trash; remove it in wp-admin");
    }
    return ['removed' => $removed];
};

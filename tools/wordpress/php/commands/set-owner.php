<?php
// Applies a value only if it differs from the one given last time, so a repeat keeps what the owner has changed since.

require dirname(__DIR__) . '/check-email.php';

return function (array $input): array {
    $owner = get_userdata((int) get_option('launchgate_owner'));
    if (!$owner) {
        throw new RuntimeException("the account \"{$input['user']}\" was deleted; manage this site's users in wp-admin");
    }

    if (get_option('launchgate_given_email') !== $input['email']) {
        launchgate_check_email($input['email']);
        launchgate_checked(wp_update_user(['ID' => $owner->ID, 'user_email' => wp_slash($input['email'])]));
        update_option('admin_email', $input['email']);
        update_option('launchgate_given_email', $input['email']);
    }

    // The login form hashes a password with its quotes and backslashes escaped.
    $password = wp_slash(trim($input['password']));
    if (!wp_check_password($password, get_option('launchgate_given_password_hash', ''))) {
        wp_set_password($password, $owner->ID);
        update_option('launchgate_given_password_hash', wp_hash_password($password), false);
    }
    return [];
};

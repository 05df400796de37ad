<?php
// With no theme named, goes back to the one that WordPress starts with.

require dirname(__DIR__) . '/choose-theme.php';

return function (array $input): array {
    launchgate_choose_theme($input['theme'] ?? WP_DEFAULT_THEME);
    return [];
};

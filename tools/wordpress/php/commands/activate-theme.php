<?php
// With no theme named, goes back to the one that WordPress starts with.

return function (array $input): array {
    $name = $input['theme'] ?? WP_DEFAULT_THEME;
    $themes = wp_get_themes();
    if (!isset($themes[$name])) {
        $installed = implode(', ', array_keys($themes));
        throw new RuntimeException("the theme \"$name\" is not installed; choose one of: $installed");
    }
    if (get_stylesheet() !== $name) {
        switch_theme($name);
    }
    return [];
};

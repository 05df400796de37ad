<?php

/** Activates the theme through Launchgate's child of it, if there is one. */
function launchgate_choose_theme(string $name): void
{
    $themes = wp_get_themes();
    if (!isset($themes[$name])) {
        $installed = implode(', ', array_keys(array_filter($themes, fn (WP_Theme $theme): bool => !$theme->parent())));
        throw new RuntimeException("the theme \"$name\" is not installed; choose one of: $installed");
    }
    $chosen = isset($themes["$name-site"]) ? "$name-site" : $name;
    if (get_stylesheet() !== $chosen) {
        switch_theme($chosen);
    }
}

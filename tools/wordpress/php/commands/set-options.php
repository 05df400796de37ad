<?php
// Sets options; null removes one.

return function (array $options): array {
    foreach ($options as $name => $value) {
        if ($value === null) {
            delete_option($name);
        } else {
            update_option($name, $name === 'blogname' ? launchgate_html($value) : $value);
        }
    }
    return [];
};

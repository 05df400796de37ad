<?php

/** WordPress would drop such an address without a word. */
function launchgate_check_email(string $email): void
{
    if (!is_email($email)) {
        throw new RuntimeException("\"$email\" is not an address that it accepts; give another admin_email");
    }
}

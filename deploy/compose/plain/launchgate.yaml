# See docs/configuration.md. This folder is /etc/launchgate in the containers.
public_url: http://127.0.0.1:3000

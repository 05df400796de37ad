# See docs/configuration.md. ${NAME} reads a key of the Secret.
public_url: https://launchgate.example.com

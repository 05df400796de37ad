# For the `kafka` profile of docker-compose.yml. See docs/kafka.md.
public_url: http://127.0.0.1:3000
kafka:
  brokers: [kafka:19092]
  topic: launchgate.events

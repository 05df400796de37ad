# For the services of docker-compose.yml. DNS finds every container of a service that is scaled.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: launchgate-api
    dns_sd_configs:
      - { names: [api], type: A, port: 3000 }
  - job_name: launchgate-worker
    dns_sd_configs:
      - { names: [worker], type: A, port: 3001 }

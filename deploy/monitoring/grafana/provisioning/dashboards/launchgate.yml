apiVersion: 1
providers:
  - name: launchgate
    type: file
    options:
      path: /etc/grafana/dashboards

apiVersion: 1
providers:
  - name: ronda
    type: file
    options:
      path: /etc/grafana/dashboards

apiVersion: 1
providers:
  - name: fdegym
    options: {path: /etc/grafana/dashboards}

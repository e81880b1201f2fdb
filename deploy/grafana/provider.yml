apiVersion: 1
providers:
  - name: Versus
    type: file
    options:
      path: /etc/grafana/dashboards

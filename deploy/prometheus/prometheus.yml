global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: versus
    authorization:
      credentials_file: /tmp/metrics-token
    static_configs:
      - targets: [server-1:2567, server-2:2567]

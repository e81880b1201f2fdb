# For `promtool test rules`: a healthy process raises no alert, and a broken one raises every one.
rule_files:
  - ../../deploy/prometheus/alerts.yml

tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="versus",instance="a"}', values: 1x20 }
      - { series: 'process_start_time_seconds{job="versus",instance="a"}', values: 1x10 2x9 }
      - { series: 'versus_database_up{instance="a"}', values: 1x20 }
      - { series: 'versus_redis_up{instance="a"}', values: 1x20 }
      - { series: 'versus_write_backlog{instance="a"}', values: 400x20 }
      - { series: 'versus_errors_total{instance="a"}', values: 3x20 }
      - { series: 'versus_http_request_seconds_count{status="200"}', values: 0+100x20 }
      - { series: 'versus_http_request_seconds_count{status="503"}', values: 0+1x20 }
      - { series: 'versus_round_latency_seconds_bucket{instance="a",le="0.005"}', values: 0+100x20 }
      - { series: 'versus_round_latency_seconds_bucket{instance="a",le="+Inf"}', values: 0+100x20 }
      - { series: 'nodejs_eventloop_lag_p99_seconds{job="versus",instance="a"}', values: 0.02x20 }
      - { series: 'process_open_fds{job="versus",instance="a"}', values: 100x20 }
      - { series: 'process_max_fds{job="versus",instance="a"}', values: 1000x20 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 20m, exp_samples: [] }

  - interval: 1m
    input_series:
      - { series: 'up{job="versus",instance="a"}', values: 0x20 }
      - { series: 'process_start_time_seconds{job="versus",instance="a"}', values: 1+1x20 }
      - { series: 'versus_database_up{instance="a"}', values: 0x20 }
      - { series: 'versus_redis_up{instance="a"}', values: 0x20 }
      - { series: 'versus_write_backlog{instance="a"}', values: 4000x20 }
      - { series: 'versus_errors_total{instance="a"}', values: 0+1x20 }
      - { series: 'versus_http_request_seconds_count{status="200"}', values: 0+100x20 }
      - { series: 'versus_http_request_seconds_count{status="503"}', values: 0+10x20 }
      - { series: 'versus_round_latency_seconds_bucket{instance="a",le="1"}', values: 0+100x20 }
      - { series: 'versus_round_latency_seconds_bucket{instance="a",le="+Inf"}', values: 0+100x20 }
      - { series: 'nodejs_eventloop_lag_p99_seconds{job="versus",instance="a"}', values: 0.2x20 }
      - { series: 'process_open_fds{job="versus",instance="a"}', values: 900x20 }
      - { series: 'process_max_fds{job="versus",instance="a"}', values: 1000x20 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertstate="firing"})', eval_time: 20m, exp_samples: [{ value: 10 }] }

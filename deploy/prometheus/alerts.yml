groups:
  - name: versus
    rules:
      - alert: ProcessDown
        expr: up{job="versus"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} does not answer, or refuses the metrics token.'

      - alert: ProcessRestarting
        expr: changes(process_start_time_seconds{job="versus"}[15m]) > 3
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} keeps restarting.'

      - alert: DatabaseAway
        expr: versus_database_up == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} cannot reach the database. Results wait, and no match starts.'

      - alert: RedisAway
        expr: versus_redis_up == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} cannot reach Redis. Nobody can join or rejoin.'

      - alert: ResultsWaiting
        expr: versus_rooms{phase="saving"} > 100 or versus_write_backlog > 2000
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} plays faster than the database stores.'

      - alert: ErrorsLogged
        expr: increase(versus_errors_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} has logged an error.'

      - alert: RequestsFailing
        expr: >-
          sum(rate(versus_http_request_seconds_count{status=~"5.."}[5m]))
          / sum(rate(versus_http_request_seconds_count[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: More than 5% of requests fail. The server may be full (MAX_PLAYERS).

      - alert: RoundsLate
        expr: >-
          histogram_quantile(0.99, sum by (instance, le) (rate(versus_round_latency_seconds_bucket[5m]))) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} sends round results late.'

      - alert: EventLoopBusy
        expr: nodejs_eventloop_lag_p99_seconds{job="versus"} > 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} is short of CPU. Add a process.'

      - alert: SocketsRunningOut
        expr: process_open_fds{job="versus"} / process_max_fds > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} is near its limit of open files.'

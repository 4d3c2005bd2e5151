# An illegal move, a stale revision or a malformed request is the referee doing its job,
# so no rule here counts one as an error.
groups:
  - name: ronda
    rules:
      - alert: RondaDown
        expr: (sum(up{job="ronda"}) or vector(0)) < 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: No replica answers, so no match can go on.

      - alert: RondaReplicaDown
        expr: up{job="ronda"} < 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} does not answer Prometheus."

      - alert: RondaInternalErrors
        expr: sum(increase(ronda_refusals_total{reason="INTERNAL"}[10m])) > 0
        labels:
          severity: critical
        annotations:
          summary: Calls fail inside the referee. Look for the event "fault" in the log.

      - alert: RondaOverloaded
        expr: |
          sum(rate(ronda_refusals_total{reason="OVERLOADED"}[5m]))
          / (
            sum(rate(grpc_server_handled_total{grpc_service="ronda.v1.RefereeService", grpc_type="unary"}[5m]))
            + sum(rate(ronda_stream_messages_total[5m]))
            + sum(rate(ronda_http_requests_total[5m]))
          ) > 0.01
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls are shed. Add replicas or workers."

      - alert: RondaSlowMoves
        expr: |
          histogram_quantile(0.99,
            sum by (le) (rate(grpc_server_handling_seconds_bucket{grpc_service="ronda.v1.RefereeService", grpc_method="ApplyMove"}[5m]))
            + sum by (le) (rate(ronda_stream_message_seconds_bucket[5m]))
            + sum by (le) (rate(ronda_http_request_seconds_bucket{call="ApplyMove"}[5m]))
          ) > 0.1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Over one move in a hundred takes more than 100 ms. Look for a lack of CPU.

      - alert: RondaQueueFilling
        expr: avg_over_time(ronda_queue_depth[5m]) / ronda_queue_limit > 0.75
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The queue for {{ $labels.queue }} on {{ $labels.instance }} is nearly full.

      - alert: RondaWorkerDied
        expr: increase(ronda_worker_restarts_total[15m]) > 0
        labels:
          severity: warning
        annotations:
          summary: A {{ $labels.role }} worker died or froze on {{ $labels.instance }} and was replaced.

      - alert: RondaLogLinesLost
        expr: increase(ronda_log_lines_lost_total[15m]) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} drops log lines, because they are not read in time."

      # The floors in these two keep a few idle players on a quiet night from firing them.
      - alert: RondaTurnsTimingOut
        expr: |
          sum(rate(ronda_timeouts_total[10m]))
          / clamp_min(sum(rate(ronda_moves_total[10m])), 1) > 0.5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Most turns time out. Can the players reach your backend?

      - alert: RondaMatchesDeserted
        expr: |
          sum(increase(ronda_match_endings_total{reason="DESERTION"}[30m]))
          / clamp_min(sum(increase(ronda_match_endings_total[30m])), 40) > 0.5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Most matches end because their players have left.

      - alert: RondaStateKeyUnknown
        expr: sum(rate(ronda_refusals_total{reason="STATE_KEY_UNKNOWN"}[2m])) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: States keep arriving under a key that a replica lacks. Was one retired early?

      - alert: RondaSealingKeysDiffer
        expr: count(count by (sealing_key_id) (ronda_build_info)) > 1
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: Replicas seal with different keys. Finish the rotation.

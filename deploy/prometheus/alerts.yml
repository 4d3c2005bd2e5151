# An illegal move, a stale revision or a malformed request is the referee doing its job,
# so no rule here counts one as an error. Each Kubernetes namespace is judged alone.
groups:
  - name: ronda
    rules:
      # A namespace whose pods have all vanished is remembered for a day.
      - alert: RondaDown
        expr: |
          (
            sum by (namespace) (up{job="ronda"})
            or 0 * sum by (namespace) (last_over_time(up{job="ronda"}[1d]))
            or on () vector(0)
          ) < 1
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
        expr: sum by (namespace) (increase(ronda_refusals_total{reason="INTERNAL"}[10m])) > 0
        labels:
          severity: critical
        annotations:
          summary: Calls fail inside the referee. Look for the event "fault" in the log.

      - alert: RondaOverloaded
        expr: |
          sum by (namespace) (rate(ronda_refusals_total{reason="OVERLOADED"}[5m]))
          / (
            sum by (namespace) (rate(grpc_server_handled_total{grpc_service="ronda.v1.RefereeService", grpc_type="unary"}[5m]))
            + sum by (namespace) (rate(ronda_stream_messages_total[5m]))
            + sum by (namespace) (rate(ronda_http_requests_total[5m]))
          ) > 0.01
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls are shed. Add replicas or workers."

      # Each call is judged alone, or many quick moves would hide a few slow batches.
      - alert: RondaSlowMoves
        expr: |
          histogram_quantile(0.99, sum by (namespace, call, le) (
            rate(ronda_http_request_seconds_bucket{call=~"AdvanceMatch|ApplyMove|BatchApplyMoves"}[5m])
            or label_replace(
              rate(grpc_server_handling_seconds_bucket{grpc_service="ronda.v1.RefereeService", grpc_method=~"AdvanceMatch|ApplyMove|BatchApplyMoves"}[5m]),
              "call", "$1", "grpc_method", "(.*)"
            )
            or label_replace(rate(ronda_stream_message_seconds_bucket[5m]), "call", "StreamMoves", "", "")
          )) > 0.1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Over 1% of {{ $labels.call }} calls take more than 100 ms. Look for a lack of CPU.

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

      # Without a sweep, a match's time is noticed only when one of its players calls.
      - alert: RondaWakeUpsLate
        expr: |
          (
            sum by (namespace) (increase(ronda_wake_late_seconds_count[10m]))
            - sum by (namespace) (increase(ronda_wake_late_seconds_bucket{le="2.0"}[10m]))
          ) / clamp_min(sum by (namespace) (increase(ronda_wake_late_seconds_count[10m])), 20) > 0.25
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: Matches are woken over 2 s late, so their clocks and bots lag. Check the sweep.

      # Or never. These are the wake-ups that so many moves usually bring, over those that came.
      - alert: RondaSweepStalled
        expr: |
          sum by (namespace) (increase(ronda_moves_total[10m]))
          * sum by (namespace) (increase(ronda_wake_late_seconds_count[6h]))
          / (1 + sum by (namespace) (increase(ronda_moves_total[6h])))
          / (1 + sum by (namespace) (increase(ronda_wake_late_seconds_count[10m]))) > 20
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: Play goes on, but matches are no longer woken. Is the backend's sweep running?

      # The floors in these three keep a few idle players on a quiet night from firing them.
      - alert: RondaPlayersAway
        expr: |
          sum by (namespace) (increase(ronda_absences_total[30m]))
          / clamp_min(sum by (namespace) (increase(ronda_matches_started_total[30m])), 40) > 0.5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Most matches lose a player to timeouts. Can the players reach your backend?

      - alert: RondaTurnsTimingOut
        expr: |
          sum by (namespace) (rate(ronda_timeouts_total[10m]))
          / clamp_min(sum by (namespace) (rate(ronda_moves_total[10m])), 1) > 0.5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Most turns time out. Can the players reach your backend?

      - alert: RondaMatchesDeserted
        expr: |
          sum by (namespace) (increase(ronda_match_endings_total{reason="DESERTION"}[30m]))
          / clamp_min(sum by (namespace) (increase(ronda_match_endings_total[30m])), 40) > 0.5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Most matches end because their players have left.

      - alert: RondaStateKeyUnknown
        expr: sum by (namespace) (rate(ronda_refusals_total{reason="STATE_KEY_UNKNOWN"}[2m])) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: States keep arriving under a key that a replica lacks. Was one retired early?

      - alert: RondaSealingKeysDiffer
        expr: count by (namespace) (count by (namespace, sealing_key_id) (ronda_build_info)) > 1
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: Replicas seal with different keys. Finish the rotation.

# promtool test rules deploy/prometheus/alerts.test.yml
rule_files:
  - alerts.yml

tests:
  - name: a healthy server whose players make many illegal moves
    interval: 1m
    input_series:
      - {series: 'up{job="ronda", instance="a"}', values: 1x60}
      - {series: 'ronda_build_info{instance="a", sealing_key_id="k1"}', values: 1x60}
      - {series: 'ronda_build_info{instance="b", sealing_key_id="k1"}', values: 1x60}
      - {series: 'ronda_refusals_total{reason="NOT_YOUR_TURN"}', values: 0+900x60}
      - {series: 'ronda_refusals_total{reason="CARD_NOT_IN_HAND"}', values: 0+900x60}
      - {series: 'ronda_refusals_total{reason="STALE_REVISION"}', values: 0+900x60}
      - {series: 'ronda_refusals_total{reason="MALFORMED_REQUEST"}', values: 0+900x60}
      - {series: 'ronda_refusals_total{reason="INTERNAL"}', values: 3x60}
      - {series: 'ronda_refusals_total{reason="OVERLOADED"}', values: 0+30x60}
      - {series: 'ronda_refusals_total{reason="STATE_KEY_UNKNOWN"}', values: 0x20 1x40}
      - {series: 'ronda_http_requests_total{status="422"}', values: 0+1800x60}
      - {series: 'ronda_stream_messages_total{grpc_code="ABORTED"}', values: 0+900x60}
      - series: 'grpc_server_handled_total{grpc_service="ronda.v1.RefereeService", grpc_type="unary", grpc_code="INVALID_ARGUMENT"}'
        values: 0+900x60
      - {series: 'ronda_queue_depth{queue="bots"}', values: 0x20 64 0x40}
      - {series: 'ronda_queue_limit{queue="bots"}', values: 64x60}
      - {series: 'ronda_worker_restarts_total{role="grpc"}', values: 0x60}
      - {series: 'ronda_log_lines_lost_total', values: 7x60}
      - {series: 'ronda_moves_total', values: 0+10x60}
      - {series: 'ronda_timeouts_total', values: 0+10x60}
      - {series: 'ronda_match_endings_total{reason="DESERTION"}', values: 0x20 5x40}
      - {series: 'ronda_absences_total', values: 0x20 5x40}
      - {series: 'ronda_matches_started_total', values: 0x20 5x40}
      - {series: 'ronda_wake_late_seconds_bucket{le="2.0"}', values: 0x60}
      - {series: 'ronda_wake_late_seconds_count', values: 0x20 3x40}
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[1h])
        eval_time: 1h
        exp_samples: []

  - name: one replica goes, then the other
    interval: 1m
    input_series:
      - {series: 'up{job="ronda", instance="a"}', values: 1 0x20}
      - {series: 'up{job="ronda", instance="b"}', values: 1x10 0x10}
    alert_rule_test:
      - {alertname: RondaReplicaDown, eval_time: 4m}
      - alertname: RondaReplicaDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: warning, job: ronda, instance: a}
            exp_annotations: {summary: a does not answer Prometheus.}
      - {alertname: RondaDown, eval_time: 10m}
      - alertname: RondaDown
        eval_time: 13m
        exp_alerts: &down
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No replica answers, so no match can go on."}

  - name: discovery finds no replica
    interval: 1m
    input_series:
      - {series: 'up{job="other"}', values: 1x5}
    alert_rule_test:
      - {alertname: RondaDown, eval_time: 3m, exp_alerts: *down}

  - name: production fails and then vanishes, beside a healthy staging with other keys
    interval: 1m
    input_series:
      - {series: 'up{job="ronda", namespace="production", instance="a"}', values: 1 0x4 stale}
      - {series: 'up{job="ronda", namespace="staging", instance="b"}', values: 1x60}
      - {series: 'ronda_build_info{namespace="production", sealing_key_id="k1"}', values: 1x60}
      - {series: 'ronda_build_info{namespace="staging", sealing_key_id="k2"}', values: 1x60}
    alert_rule_test:
      - alertname: RondaDown
        eval_time: 3m
        exp_alerts: &production
          - exp_labels: {severity: critical, namespace: production}
            exp_annotations: {summary: "No replica answers, so no match can go on."}
      - {alertname: RondaDown, eval_time: 1h, exp_alerts: *production}
      - {alertname: RondaSealingKeysDiffer, eval_time: 1h}

  - name: one call fails, and one worker dies
    interval: 1m
    input_series:
      - {series: 'ronda_refusals_total{reason="INTERNAL"}', values: 0 0 1x30}
      - {series: 'ronda_worker_restarts_total{instance="a", role="grpc"}', values: 0 0 1x30}
    alert_rule_test:
      - alertname: RondaInternalErrors
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Calls fail inside the referee. Look for the event "fault" in the log.
      - alertname: RondaWorkerDied
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, role: grpc}
            exp_annotations: {summary: A grpc worker died or froze on a and was replaced.}
      - {alertname: RondaInternalErrors, eval_time: 20m}
      - {alertname: RondaWorkerDied, eval_time: 20m}

  - name: too much load, over JSON alone
    interval: 1m
    input_series:
      - {series: 'ronda_refusals_total{reason="OVERLOADED"}', values: 0+60x20}
      - {series: 'ronda_http_requests_total{status="200"}', values: 0+1140x20}
      - {series: 'ronda_http_requests_total{status="503"}', values: 0+60x20}
      - {series: 'ronda_stream_messages_total{grpc_code="OK"}', values: 0x20}
      - series: 'grpc_server_handled_total{grpc_service="ronda.v1.RefereeService", grpc_type="unary"}'
        values: 0x20
      - {series: 'ronda_queue_depth{instance="a", queue="bots"}', values: 60x20}
      - {series: 'ronda_queue_limit{instance="a", queue="bots"}', values: 64x20}
    alert_rule_test:
      - {alertname: RondaOverloaded, eval_time: 4m}
      - alertname: RondaOverloaded
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: 5% of calls are shed. Add replicas or workers.}
      - alertname: RondaQueueFilling
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, queue: bots}
            exp_annotations: {summary: The queue for bots on a is nearly full.}

  - name: bots are always slow, and after twenty minutes so are moves
    interval: 1m
    input_series:
      - {series: 'ronda_http_request_seconds_bucket{call="SuggestMove", le="0.1"}', values: 0x40}
      - {series: 'ronda_http_request_seconds_bucket{call="SuggestMove", le="1"}', values: 0+50x40}
      - {series: 'ronda_http_request_seconds_bucket{call="SuggestMove", le="+Inf"}', values: 0+50x40}
      - {series: 'ronda_http_request_seconds_bucket{call="ApplyMove", le="0.1"}', values: 0+100x20 2090+90x19}
      - {series: 'ronda_http_request_seconds_bucket{call="ApplyMove", le="1"}', values: 0+100x40}
      - {series: 'ronda_http_request_seconds_bucket{call="ApplyMove", le="+Inf"}', values: 0+100x40}
      - {series: 'ronda_stream_message_seconds_bucket{le="0.1"}', values: 0x40}
      - {series: 'ronda_stream_message_seconds_bucket{le="1"}', values: 0x40}
      - {series: 'ronda_stream_message_seconds_bucket{le="+Inf"}', values: 0x40}
      - series: 'grpc_server_handling_seconds_bucket{grpc_service="ronda.v1.RefereeService", grpc_method="ApplyMove", le="0.1"}'
        values: 0x40
      - series: 'grpc_server_handling_seconds_bucket{grpc_service="ronda.v1.RefereeService", grpc_method="ApplyMove", le="1"}'
        values: 0x40
      - series: 'grpc_server_handling_seconds_bucket{grpc_service="ronda.v1.RefereeService", grpc_method="ApplyMove", le="+Inf"}'
        values: 0x40
    alert_rule_test:
      - {alertname: RondaSlowMoves, eval_time: 20m}
      - alertname: RondaSlowMoves
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, call: ApplyMove}
            exp_annotations:
              summary: Over 1% of ApplyMove calls take more than 100 ms. Look for a lack of CPU.

  - name: a few slow batches and turns, among many quick moves
    interval: 1m
    input_series:
      - {series: 'ronda_stream_message_seconds_bucket{le="0.1"}', values: 0+90000x20}
      - {series: 'ronda_stream_message_seconds_bucket{le="1"}', values: 0+90000x20}
      - {series: 'ronda_stream_message_seconds_bucket{le="+Inf"}', values: 0+90000x20}
      - {series: 'ronda_http_request_seconds_bucket{call="AdvanceMatch", le="0.1"}', values: 0+90x20}
      - {series: 'ronda_http_request_seconds_bucket{call="AdvanceMatch", le="1"}', values: 0+100x20}
      - {series: 'ronda_http_request_seconds_bucket{call="AdvanceMatch", le="+Inf"}', values: 0+100x20}
      - series: 'grpc_server_handling_seconds_bucket{grpc_service="ronda.v1.RefereeService", grpc_method="BatchApplyMoves", le="0.1"}'
        values: 0+90x20
      - series: 'grpc_server_handling_seconds_bucket{grpc_service="ronda.v1.RefereeService", grpc_method="BatchApplyMoves", le="1"}'
        values: 0+100x20
      - series: 'grpc_server_handling_seconds_bucket{grpc_service="ronda.v1.RefereeService", grpc_method="BatchApplyMoves", le="+Inf"}'
        values: 0+100x20
    alert_rule_test:
      - alertname: RondaSlowMoves
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, call: AdvanceMatch}
            exp_annotations:
              summary: Over 1% of AdvanceMatch calls take more than 100 ms. Look for a lack of CPU.
          - exp_labels: {severity: warning, call: BatchApplyMoves}
            exp_annotations:
              summary: Over 1% of BatchApplyMoves calls take more than 100 ms. Look for a lack of CPU.

  - name: after an hour, one backend's sweep falls behind, one's stops, and one's players go to bed
    interval: 1m
    input_series:
      - {series: 'ronda_moves_total{namespace="behind"}', values: 0+600x90}
      - {series: 'ronda_wake_late_seconds_count{namespace="behind"}', values: 0+30x90}
      - {series: 'ronda_wake_late_seconds_bucket{namespace="behind", le="2.0"}', values: 0+29x60 1745+5x29}
      - {series: 'ronda_moves_total{namespace="stopped"}', values: 0+600x90}
      - {series: 'ronda_wake_late_seconds_count{namespace="stopped"}', values: 0+30x60 1800x29}
      - {series: 'ronda_wake_late_seconds_bucket{namespace="stopped", le="2.0"}', values: 0+30x60 1800x29}
      - {series: 'ronda_moves_total{namespace="asleep"}', values: 0+600x60 36000+2x29}
      - {series: 'ronda_wake_late_seconds_count{namespace="asleep"}', values: 0+30x60 1800x29}
      - {series: 'ronda_wake_late_seconds_bucket{namespace="asleep", le="2.0"}', values: 0+30x60 1800x29}
    alert_rule_test:
      - {alertname: RondaWakeUpsLate, eval_time: 1h}
      - {alertname: RondaSweepStalled, eval_time: 1h}
      - alertname: RondaWakeUpsLate
        eval_time: 80m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: behind}
            exp_annotations:
              summary: Matches are woken over 2 s late, so their clocks and bots lag. Check the sweep.
      - alertname: RondaSweepStalled
        eval_time: 80m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: stopped}
            exp_annotations:
              summary: Play goes on, but matches are no longer woken. Is the backend's sweep running?

  - name: the log's reader stops, and players cannot reach their backend
    interval: 1m
    input_series:
      - {series: 'ronda_log_lines_lost_total{instance="a"}', values: 0 0 9x50}
      - {series: 'ronda_moves_total', values: 0+600x50}
      - {series: 'ronda_timeouts_total', values: 0+500x50}
      - {series: 'ronda_matches_started_total', values: 0+10x50}
      - {series: 'ronda_absences_total', values: 0+9x50}
      - {series: 'ronda_match_endings_total{reason="DESERTION"}', values: 0+9x50}
      - {series: 'ronda_match_endings_total{reason="RESIGNATION"}', values: 0+1x50}
    alert_rule_test:
      - alertname: RondaLogLinesLost
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: "a drops log lines, because they are not read in time."}
      - {alertname: RondaLogLinesLost, eval_time: 20m}
      - alertname: RondaTurnsTimingOut
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Most turns time out. Can the players reach your backend?"}
      - alertname: RondaPlayersAway
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Most matches lose a player to timeouts. Can the players reach your backend?
      - alertname: RondaMatchesDeserted
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Most matches end because their players have left.}

  - name: a rotation that skipped its first step and stopped halfway
    interval: 1m
    input_series:
      - {series: 'ronda_build_info{instance="a", sealing_key_id="k1"}', values: 1x40}
      - {series: 'ronda_build_info{instance="b", sealing_key_id="k2"}', values: 1x40}
      - {series: 'ronda_refusals_total{reason="STATE_KEY_UNKNOWN"}', values: 0+5x40}
    alert_rule_test:
      - alertname: RondaStateKeyUnknown
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: States keep arriving under a key that a replica lacks. Was one retired early?
      - {alertname: RondaSealingKeysDiffer, eval_time: 20m}
      - alertname: RondaSealingKeysDiffer
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Replicas seal with different keys. Finish the rotation.}

# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 15s

tests:
  - name: one copy down is a warning, and the last one is critical
    interval: 15s
    input_series:
      - series: up{job="laurel", service="settlement", instance="a"}
        values: 0x120
      - series: up{job="laurel", service="settlement", instance="b"}
        values: 1x60 0x59
    alert_rule_test:
      - { alertname: LaurelCopyDown, eval_time: 9m }
      - alertname: LaurelCopyDown
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, job: laurel, service: settlement, instance: a }
            exp_annotations:
              summary: The settlement at a does not answer.
              runbook_url: docs/runbook.md#service-down
      - { alertname: LaurelServiceDown, eval_time: 14m }
      - alertname: LaurelServiceDown
        eval_time: 17m
        exp_alerts:
          - exp_labels: { severity: critical, service: settlement }
            exp_annotations:
              summary: No copy of settlement answers.
              runbook_url: docs/runbook.md#service-down

  - name: a service whose targets vanish is down, unless others replace them
    interval: 15s
    input_series:
      - series: up{job="laurel", namespace="live", service="query-api", instance="a"}
        values: 1x8 stale
      - series: up{job="laurel", namespace="test", service="query-api", instance="b"}
        values: 1x8 stale
      - series: up{job="laurel", namespace="test", service="query-api", instance="c"}
        values: _x8 1x60
    alert_rule_test:
      - alertname: LaurelServiceDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, namespace: live, service: query-api }
            exp_annotations:
              summary: No copy of query-api answers.
              runbook_url: docs/runbook.md#service-down

  - name: a restart of Kafka passes, and an outage does not
    interval: 15s
    input_series:
      - series: laurel_store_errors_total{store="kafka"}
        values: 0x4 40x15 50+10x40
    alert_rule_test:
      - { alertname: LaurelKafkaUnavailable, eval_time: 4m }
      - alertname: LaurelKafkaUnavailable
        eval_time: 9m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Calls to Kafka keep failing.
              runbook_url: docs/runbook.md#kafka-unavailable

  - name: a restart of MySQL passes, and an outage does not
    interval: 15s
    input_series:
      - series: laurel_store_errors_total{store="mysql"}
        values: 0x4 40x15 50+10x40
    alert_rule_test:
      - { alertname: LaurelMySQLUnavailable, eval_time: 4m }
      - alertname: LaurelMySQLUnavailable
        eval_time: 9m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Calls to MySQL keep failing.
              runbook_url: docs/runbook.md#mysql-unavailable

  - name: a restart of the ranking store passes, and an outage does not
    interval: 15s
    input_series:
      - series: laurel_store_errors_total{store="redis"}
        values: 0x4 40x15 50+10x40
    alert_rule_test:
      - { alertname: LaurelRankingStoreUnavailable, eval_time: 4m }
      - alertname: LaurelRankingStoreUnavailable
        eval_time: 9m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Calls to the ranking store keep failing.
              runbook_url: docs/runbook.md#ranking-store-unavailable

  - name: a restart of ClickHouse passes, and an outage does not
    interval: 15s
    input_series:
      - series: laurel_store_errors_total{store="clickhouse"}
        values: 0x4 40x15 50+10x40
    alert_rule_test:
      - { alertname: LaurelClickHouseUnavailable, eval_time: 4m }
      - alertname: LaurelClickHouseUnavailable
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Calls to ClickHouse keep failing.
              runbook_url: docs/runbook.md#clickhouse-unavailable

  - name: a burst that is worked off is no lag, nor is the lag of analytics
    interval: 15s
    input_series:
      - series: laurel_lag_seconds{consumer="settlement", partition="3"}
        values: 0 15 35 50 0x16 90x20
      - series: laurel_lag_seconds{consumer="analytics-sync", partition="3"}
        values: 200x40
    alert_rule_test:
      - { alertname: LaurelSettlementLag, eval_time: 4m }
      - alertname: LaurelSettlementLag
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Scores have waited 1m 30s to be ranked.
              runbook_url: docs/runbook.md#settlement-lag

  - name: a round waits
    interval: 15s
    input_series:
      - series: laurel_round_wait_seconds
        values: 0+15x80
    alert_rule_test:
      - { alertname: LaurelRoundNotSettling, eval_time: 10m }
      - alertname: LaurelRoundNotSettling
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: A round closed 15m 0s ago and has no result.
              runbook_url: docs/runbook.md#round-not-settling

  - name: a round is stuck until a replay cures it
    interval: 15s
    input_series:
      - series: laurel_rounds_stuck{reason="scores_differ"}
        values: 1x20 0x20
      - series: laurel_rounds_stuck{reason="scores_lost"}
        values: 0x40
    alert_rule_test:
      - alertname: LaurelRoundStuck
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, reason: scores_differ }
            exp_annotations:
              summary: "Rounds that are stuck with scores_differ: 1."
              runbook_url: docs/runbook.md#round-stuck
      - { alertname: LaurelRoundStuck, eval_time: 8m }

  - name: stale answers go on, and then end
    interval: 15s
    input_series:
      - series: laurel_snapshot_reads_total{layer="stale"}
        values: 0+5x20 100x20
      - series: laurel_snapshot_reads_total{layer="memory"}
        values: 0+500x40
    alert_rule_test:
      - alertname: LaurelStaleLeaderboards
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Players are being shown standings marked stale.
              runbook_url: docs/runbook.md#stale-leaderboards
      - { alertname: LaurelStaleLeaderboards, eval_time: 8m }

  - name: a refill drags on, and each copy reports the same rounds
    interval: 15s
    input_series:
      - series: laurel_tasks{kind="refill", instance="a"}
        values: 3x60
      - series: laurel_tasks{kind="refill", instance="b"}
        values: 3x60
    alert_rule_test:
      - { alertname: LaurelShardsRefilling, eval_time: 9m }
      - alertname: LaurelShardsRefilling
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Rounds waiting for a refill of the ranking store: 3."
              runbook_url: docs/runbook.md#shards-refilling

  - name: a record is parked
    interval: 15s
    input_series:
      - series: laurel_dead_letters_parked
        values: 0x8 1x8
    alert_rule_test:
      - { alertname: LaurelDeadLetters, eval_time: 1m }
      - alertname: LaurelDeadLetters
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Records that could not be used: 1."
              runbook_url: docs/runbook.md#dead-letters

  - name: a receiver stays down
    interval: 15s
    input_series:
      - series: laurel_webhook_wait_seconds
        values: 0+15x120
    alert_rule_test:
      - { alertname: LaurelWebhookBacklog, eval_time: 15m }
      - alertname: LaurelWebhookBacklog
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A result has waited 25m 0s for a receiver to take it.
              runbook_url: docs/runbook.md#webhook-backlog

  - name: analytics is behind on scores or on standings, unless it is off
    interval: 15s
    input_series:
      - series: laurel_lag_seconds{namespace="a", consumer="analytics-sync"}
        values: 400x80
      - series: laurel_lag_seconds{namespace="b", consumer="analytics-sync"}
        values: 0x80
      - series: laurel_tasks{namespace="b", kind="sync"}
        values: 500x80
      - series: laurel_tasks{namespace="off", kind="sync"}
        values: 500x80
    alert_rule_test:
      - { alertname: LaurelAnalyticsLag, eval_time: 14m }
      - alertname: LaurelAnalyticsLag
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, namespace: a }
            exp_annotations:
              summary: ClickHouse is behind.
              runbook_url: docs/runbook.md#analytics-lag
          - exp_labels: { severity: warning, namespace: b }
            exp_annotations:
              summary: ClickHouse is behind.
              runbook_url: docs/runbook.md#analytics-lag

  - name: reads are shed, and scores refused
    interval: 15s
    input_series:
      - series: laurel_http_shed_total{service="query-api", guard="streams"}
        values: 0+100x40
      - series: laurel_ingest_refused_total{service="ingest-gateway"}
        values: 0+100x40
    alert_rule_test:
      - { alertname: LaurelOverload, eval_time: 2m }
      - alertname: LaurelOverload
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: warning, service: query-api }
            exp_annotations:
              summary: The query-api is turning requests away.
              runbook_url: docs/runbook.md#overload
          - exp_labels: { severity: warning, service: ingest-gateway }
            exp_annotations:
              summary: The ingest-gateway is turning requests away.
              runbook_url: docs/runbook.md#overload

  - name: a service's own failures count, and its callers' do not
    interval: 15s
    input_series:
      - series: laurel_http_request_duration_seconds_count{service="query-api", status="200"}
        values: 0+900x60
      - series: laurel_http_request_duration_seconds_count{service="query-api", status="503"}
        values: 0+100x60
      - series: laurel_http_request_duration_seconds_count{service="ingest-gateway", status="400"}
        values: 0+900x60
    alert_rule_test:
      - { alertname: LaurelErrors, eval_time: 4m }
      - alertname: LaurelErrors
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, service: query-api }
            exp_annotations:
              summary: The query-api fails 10% of its requests.
              runbook_url: docs/runbook.md#errors-or-slow-answers

  - name: slow answers count, and long streams do not
    interval: 15s
    input_series:
      - series: laurel_http_request_duration_seconds_bucket{service="ingest-gateway", route="/v1/scores", le="1"}
        values: 0+90x80
      - series: laurel_http_request_duration_seconds_bucket{service="ingest-gateway", route="/v1/scores", le="2.5"}
        values: 0+100x80
      - series: laurel_http_request_duration_seconds_bucket{service="ingest-gateway", route="/v1/scores", le="+Inf"}
        values: 0+100x80
      - series: laurel_http_request_duration_seconds_bucket{service="query-api", route="/v1/leaderboards/{board_id}/{round_id}/stream", le="1"}
        values: 0x80
      - series: laurel_http_request_duration_seconds_bucket{service="query-api", route="/v1/leaderboards/{board_id}/{round_id}/stream", le="2.5"}
        values: 0x80
      - series: laurel_http_request_duration_seconds_bucket{service="query-api", route="/v1/leaderboards/{board_id}/{round_id}/stream", le="+Inf"}
        values: 0+100x80
    alert_rule_test:
      - { alertname: LaurelSlowAnswers, eval_time: 9m }
      - alertname: LaurelSlowAnswers
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: warning, service: ingest-gateway }
            exp_annotations:
              summary: The ingest-gateway takes over a second for one answer in a hundred.
              runbook_url: docs/runbook.md#errors-or-slow-answers

  - name: a consumer halts, and goes on
    interval: 15s
    input_series:
      - series: laurel_consumer_halted{consumer="settlement", topic="scores", reason="newer_record"}
        values: 1x12 0x12
    alert_rule_test:
      - alertname: LaurelConsumerHalted
        eval_time: 2m
        exp_alerts:
          - exp_labels:
              { severity: critical, consumer: settlement, topic: scores, reason: newer_record }
            exp_annotations:
              summary: "settlement cannot read on in scores: newer_record."
              runbook_url: docs/runbook.md#consumer-halted
      - { alertname: LaurelConsumerHalted, eval_time: 5m }

# `namespace` keeps the environments of one Prometheus apart. It may be missing.
groups:
  - name: laurel
    rules:
      # The first half remembers a service whose targets have vanished altogether.
      - alert: LaurelServiceDown
        expr: |
          max by (namespace, service) (max_over_time(up{job="laurel"}[1d]))
          unless max by (namespace, service) (up{job="laurel"} == 1)
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: No copy of {{ $labels.service }} answers.
          runbook_url: docs/runbook.md#service-down

      - alert: LaurelCopyDown
        expr: up{job="laurel"} == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.service }} at {{ $labels.instance }} does not answer.
          runbook_url: docs/runbook.md#service-down

      # Background jobs call each store all the time, so an outage shows even with no traffic.
      - alert: LaurelKafkaUnavailable
        expr: sum by (namespace) (increase(laurel_store_errors_total{store="kafka"}[1m])) > 2
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Calls to Kafka keep failing.
          runbook_url: docs/runbook.md#kafka-unavailable

      - alert: LaurelMySQLUnavailable
        expr: sum by (namespace) (increase(laurel_store_errors_total{store="mysql"}[1m])) > 2
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Calls to MySQL keep failing.
          runbook_url: docs/runbook.md#mysql-unavailable

      - alert: LaurelRankingStoreUnavailable
        expr: sum by (namespace) (increase(laurel_store_errors_total{store="redis"}[1m])) > 2
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Calls to the ranking store keep failing.
          runbook_url: docs/runbook.md#ranking-store-unavailable

      - alert: LaurelClickHouseUnavailable
        expr: sum by (namespace) (increase(laurel_store_errors_total{store="clickhouse"}[1m])) > 2
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Calls to ClickHouse keep failing.
          runbook_url: docs/runbook.md#clickhouse-unavailable

      - alert: LaurelSettlementLag
        expr: max by (namespace) (laurel_lag_seconds{consumer="settlement"}) > 30
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Scores have waited {{ $value | humanizeDuration }} to be ranked.
          runbook_url: docs/runbook.md#settlement-lag

      - alert: LaurelRoundNotSettling
        expr: max by (namespace) (laurel_round_wait_seconds) > 600
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: A round closed {{ $value | humanizeDuration }} ago and has no result.
          runbook_url: docs/runbook.md#round-not-settling

      - alert: LaurelRoundStuck
        expr: max by (namespace, reason) (laurel_rounds_stuck) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "Rounds that are stuck with {{ $labels.reason }}: {{ $value }}."
          runbook_url: docs/runbook.md#round-stuck

      - alert: LaurelStaleLeaderboards
        expr: sum by (namespace) (increase(laurel_snapshot_reads_total{layer="stale"}[1m])) > 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: Players are being shown standings marked stale.
          runbook_url: docs/runbook.md#stale-leaderboards

      - alert: LaurelShardsRefilling
        expr: max by (namespace) (laurel_tasks{kind="refill"}) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Rounds waiting for a refill of the ranking store: {{ $value }}."
          runbook_url: docs/runbook.md#shards-refilling

      - alert: LaurelDeadLetters
        expr: max by (namespace) (laurel_dead_letters_parked) > 0
        labels: { severity: warning }
        annotations:
          summary: "Records that could not be used: {{ $value }}."
          runbook_url: docs/runbook.md#dead-letters

      - alert: LaurelWebhookBacklog
        expr: max by (namespace) (laurel_webhook_wait_seconds) > 900
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A result has waited {{ $value | humanizeDuration }} for a receiver to take it.
          runbook_url: docs/runbook.md#webhook-backlog

      # Scores stream in from the log. Standings are copied a round at a time.
      - alert: LaurelAnalyticsLag
        expr: |
          max by (namespace) (laurel_lag_seconds{consumer="analytics-sync"}) > 300
          or max by (namespace) (laurel_tasks{kind="sync"}) > 100
            and on (namespace) laurel_lag_seconds{consumer="analytics-sync"}
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: ClickHouse is behind.
          runbook_url: docs/runbook.md#analytics-lag

      - alert: LaurelOverload
        expr: |
          sum by (namespace, service) (rate(laurel_http_shed_total[1m])) > 1
          or sum by (namespace, service) (rate(laurel_ingest_refused_total[1m])) > 1
        for: 3m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.service }} is turning requests away.
          runbook_url: docs/runbook.md#overload

      - alert: LaurelErrors
        expr: |
          sum by (namespace, service) (rate(laurel_http_request_duration_seconds_count{status=~"5.."}[5m]))
          / sum by (namespace, service) (rate(laurel_http_request_duration_seconds_count[5m])) > 0.02
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The {{ $labels.service }} fails {{ $value | humanizePercentage }} of its requests.
          runbook_url: docs/runbook.md#errors-or-slow-answers

      # Streams, exports and reports are long by nature.
      - alert: LaurelSlowAnswers
        expr: |
          histogram_quantile(0.99, sum by (namespace, service, le) (
            rate(laurel_http_request_duration_seconds_bucket{route!~".*/(stream|export)|/v1/reports/.*"}[5m])
          )) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.service }} takes over a second for one answer in a hundred.
          runbook_url: docs/runbook.md#errors-or-slow-answers

      - alert: LaurelConsumerHalted
        expr: max by (namespace, consumer, topic, reason) (laurel_consumer_halted) > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.consumer }} cannot read on in {{ $labels.topic }}: {{ $labels.reason }}."
          runbook_url: docs/runbook.md#consumer-halted

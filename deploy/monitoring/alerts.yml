# docs/runbooks.md has a section for each alert, and alerts.test.yml a test.
# No rule names a job. What is read from Postgres is the same on every API, so those rules take its max.
groups:
  - name: launchgate-processes
    rules:
      - alert: LaunchgateApiDown
        expr: absent(launchgate_info{role="api"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No API answers a scrape.
          runbook: docs/runbooks.md#launchgateapidown

      - alert: LaunchgateWorkerDown
        expr: absent(launchgate_info{role="worker"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No worker answers a scrape.
          runbook: docs/runbooks.md#launchgateworkerdown

      # Not `up == 0`: discovery forgets a container that has stopped. The median overlooks a rolling update's extra process.
      - alert: LaunchgateProcessMissing
        expr: |
          count by (role) (launchgate_info) < quantile_over_time(0.5, count by (role) (launchgate_info)[1d:5m])
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Fewer {{ $labels.role }} processes than usual answer a scrape.
          runbook: docs/runbooks.md#launchgateprocessmissing

      - alert: LaunchgateDatabaseAway
        expr: launchgate_database_up == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Postgres does not answer {{ $labels.instance }}.
          runbook: docs/runbooks.md#launchgatedatabaseaway

      - alert: LaunchgateTemporalAway
        expr: launchgate_temporal_up == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Temporal does not answer {{ $labels.instance }}.
          runbook: docs/runbooks.md#launchgatetemporalaway

      - alert: LaunchgateDatabasePoolFull
        expr: launchgate_database_waiting > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Work in {{ $labels.instance }} waits for a connection to Postgres.
          runbook: docs/runbooks.md#launchgatedatabasepoolfull

      # A gauge that takes over 2 s to read is left out of a scrape, which silences its alert just when there is much to tell.
      - alert: LaunchgateGaugesMissing
        expr: |
          max(launchgate_database_up and on (instance) launchgate_info{role="api"}) == 1 and (
            absent(launchgate_signals_owed) or absent(launchgate_steps_untaken) or absent(launchgate_steps_held)
            or absent(launchgate_plans_oldest_seconds) or absent(launchgate_follower_lag_seconds)
            or absent(launchgate_plans_held_after_restore))
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: No API can read all of its gauges from Postgres, so some alerts cannot fire.
          runbook: docs/runbooks.md#launchgategaugesmissing

  - name: launchgate-requests
    rules:
      - alert: LaunchgateRequestsFailing
        expr: |
          sum(rate(launchgate_http_requests_total{status=~"5..", route!~"/healthz|/readyz|/metrics"}[5m]))
            / sum(rate(launchgate_http_requests_total{route!~"/healthz|/readyz|/metrics"}[5m])) > 0.05
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: More than 5% of requests fail with a 5xx.
          runbook: docs/runbooks.md#launchgaterequestsfailing

      - alert: LaunchgateReadsSlow
        expr: |
          histogram_quantile(0.95, sum by (le) (
            rate(launchgate_http_request_duration_seconds_bucket{method="GET", route=~"/v1/projects.*"}[5m]))) > 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: One read of plans in twenty takes over a second.
          runbook: docs/runbooks.md#launchgatereadsslow

  - name: launchgate-runs
    rules:
      - alert: LaunchgateSignalsOwed
        expr: max(launchgate_signals_owed) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Temporal has not been told of {{ $value }} runs.
          runbook: docs/runbooks.md#launchgatesignalsowed

      - alert: LaunchgateStepsUntaken
        expr: max(launchgate_steps_untaken) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No worker takes {{ $value }} steps that are due.
          runbook: docs/runbooks.md#launchgatestepsuntaken

      - alert: LaunchgateStepUnknown
        expr: max(launchgate_steps_held{status="unknown"}) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Nobody knows whether {{ $value }} calls took effect.
          runbook: docs/runbooks.md#launchgatestepunknown

      - alert: LaunchgateRunWaitsForPerson
        expr: max(launchgate_plans_oldest_seconds{status="needs_attention"}) > 24 * 3600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A run has waited for a person for over a day.
          runbook: docs/runbooks.md#launchgaterunwaitsforperson

      - alert: LaunchgateRunsFailing
        expr: |
          sum(increase(launchgate_runs_finished_total{outcome="failed"}[30m])) >= 3
            and sum(increase(launchgate_runs_finished_total{outcome="failed"}[30m]))
              / sum(increase(launchgate_runs_finished_total[30m])) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: More than a quarter of runs fail.
          runbook: docs/runbooks.md#launchgaterunsfailing

  - name: launchgate-servers
    rules:
      - alert: LaunchgateServerDown
        expr: launchgate_server_up == 0 and increase(launchgate_server_failures_total[5m]) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} cannot reach the MCP server {{ $labels.server }}.'
          runbook: docs/runbooks.md#launchgateserverdown

      - alert: LaunchgateCallsFailing
        expr: |
          sum by (server) (increase(launchgate_tool_calls_total{outcome!="result"}[15m])) >= 5
            and sum by (server) (increase(launchgate_tool_calls_total{outcome!="result"}[15m]))
              / sum by (server) (increase(launchgate_tool_calls_total[15m])) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: More than half of the calls to {{ $labels.server }} fail.
          runbook: docs/runbooks.md#launchgatecallsfailing

  - name: launchgate-record
    rules:
      - alert: LaunchgateWebhookBehind
        expr: max(launchgate_follower_lag_seconds{follower="webhook"}) > 300
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A webhook is more than five minutes behind.
          runbook: docs/runbooks.md#launchgatewebhookbehind

      - alert: LaunchgateKafkaBehind
        expr: max(launchgate_follower_lag_seconds{follower="kafka"}) > 60
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Events reach Kafka more than a minute late.
          runbook: docs/runbooks.md#launchgatekafkabehind

      - alert: LaunchgateHeldAfterRestore
        expr: max(launchgate_plans_held_after_restore) > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $value }} plans are held, because the database was restored.'
          runbook: docs/runbooks.md#launchgateheldafterrestore

      - alert: LaunchgateRetentionFailing
        expr: max(launchgate_retention_failing) > 0
        for: 3h
        labels: { severity: warning }
        annotations:
          summary: Retention has failed for three hours.
          runbook: docs/runbooks.md#launchgateretentionfailing

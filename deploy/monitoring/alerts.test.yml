# promtool test rules alerts.test.yml
rule_files: [alerts.yml]

tests:
  - name: LaunchgateApiDown fires only once the last API is gone
    interval: 1m
    input_series:
      - { series: 'launchgate_info{role="api",instance="a"}', values: 1x2 stale }
      - { series: 'launchgate_info{role="api",instance="b"}', values: 1x9 stale }
      - { series: 'launchgate_info{role="worker",instance="c"}', values: 1x20 }
    alert_rule_test:
      - { alertname: LaunchgateApiDown, eval_time: 9m, exp_alerts: [] }
      - { alertname: LaunchgateApiDown, eval_time: 11m, exp_alerts: [] }
      - alertname: LaunchgateApiDown
        eval_time: 13m
        exp_alerts:
          - exp_labels: { severity: critical, role: api }
            exp_annotations:
              summary: No API answers a scrape.
              runbook: docs/runbooks.md#launchgateapidown

  - name: LaunchgateWorkerDown fires only once the last worker is gone
    interval: 1m
    input_series:
      - { series: 'launchgate_info{role="worker",instance="a"}', values: 1x2 stale }
      - { series: 'launchgate_info{role="worker",instance="b"}', values: 1x9 stale }
      - { series: 'launchgate_info{role="api",instance="c"}', values: 1x20 }
    alert_rule_test:
      - { alertname: LaunchgateWorkerDown, eval_time: 9m, exp_alerts: [] }
      - { alertname: LaunchgateWorkerDown, eval_time: 11m, exp_alerts: [] }
      - alertname: LaunchgateWorkerDown
        eval_time: 13m
        exp_alerts:
          - exp_labels: { severity: critical, role: worker }
            exp_annotations:
              summary: No worker answers a scrape.
              runbook: docs/runbooks.md#launchgateworkerdown

  - name: LaunchgateProcessMissing fires for one API of two, and not for a restart or a rolling update
    interval: 1m
    input_series:
      - { series: 'launchgate_info{role="api",instance="a"}', values: 1x90 }
      - { series: 'launchgate_info{role="api",instance="b"}', values: 1x19 stale _x4 1x34 stale }
      - { series: 'launchgate_info{role="worker",instance="old"}', values: 1x36 stale }
      - { series: 'launchgate_info{role="worker",instance="new"}', values: _x29 1x61 }
    alert_rule_test:
      - { alertname: LaunchgateProcessMissing, eval_time: 24m, exp_alerts: [] }
      - { alertname: LaunchgateProcessMissing, eval_time: 55m, exp_alerts: [] }
      - alertname: LaunchgateProcessMissing
        eval_time: 72m
        exp_alerts:
          - exp_labels: { severity: warning, role: api }
            exp_annotations:
              summary: Fewer api processes than usual answer a scrape.
              runbook: docs/runbooks.md#launchgateprocessmissing

  - name: LaunchgateDatabaseAway fires not for a restart
    interval: 1m
    input_series:
      - { series: 'launchgate_database_up{instance="a"}', values: 1 0 1 1 0x5 }
    alert_rule_test:
      - { alertname: LaunchgateDatabaseAway, eval_time: 1m, exp_alerts: [] }
      - { alertname: LaunchgateDatabaseAway, eval_time: 3m, exp_alerts: [] }
      - alertname: LaunchgateDatabaseAway
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, instance: a }
            exp_annotations:
              summary: Postgres does not answer a.
              runbook: docs/runbooks.md#launchgatedatabaseaway

  - name: LaunchgateTemporalAway fires not for a restart
    interval: 1m
    input_series:
      - { series: 'launchgate_temporal_up{instance="a"}', values: 1 0 1 1 0x5 }
    alert_rule_test:
      - { alertname: LaunchgateTemporalAway, eval_time: 1m, exp_alerts: [] }
      - { alertname: LaunchgateTemporalAway, eval_time: 3m, exp_alerts: [] }
      - alertname: LaunchgateTemporalAway
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, instance: a }
            exp_annotations:
              summary: Temporal does not answer a.
              runbook: docs/runbooks.md#launchgatetemporalaway

  - name: LaunchgateDatabasePoolFull fires not for a burst
    interval: 1m
    input_series:
      - { series: 'launchgate_database_waiting{instance="a"}', values: 30x4 0x5 3x15 }
    alert_rule_test:
      - { alertname: LaunchgateDatabasePoolFull, eval_time: 4m, exp_alerts: [] }
      - { alertname: LaunchgateDatabasePoolFull, eval_time: 12m, exp_alerts: [] }
      - alertname: LaunchgateDatabasePoolFull
        eval_time: 22m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations:
              summary: Work in a waits for a connection to Postgres.
              runbook: docs/runbooks.md#launchgatedatabasepoolfull

  - name: LaunchgateGaugesMissing fires only once no API has a gauge, and not while Postgres is away
    interval: 1m
    input_series:
      - { series: 'launchgate_info{role="api",instance="a"}', values: 1x50 }
      - { series: 'launchgate_database_up{instance="a"}', values: 1x34 0x15 }
      - { series: 'launchgate_database_up{instance="worker"}', values: 1x50 }
      - { series: 'launchgate_signals_owed{instance="a"}', values: 0x50 }
      - { series: 'launchgate_steps_untaken{instance="a"}', values: 0x50 }
      - { series: 'launchgate_steps_held{instance="a"}', values: 0x50 }
      - { series: 'launchgate_plans_oldest_seconds{instance="a"}', values: 0x50 }
      - { series: 'launchgate_plans_held_after_restore{instance="a"}', values: 0x50 }
      - { series: 'launchgate_follower_lag_seconds{instance="a"}', values: 0x2 stale }
      - { series: 'launchgate_follower_lag_seconds{instance="b"}', values: 0x19 stale }
    alert_rule_test:
      - { alertname: LaunchgateGaugesMissing, eval_time: 19m, exp_alerts: [] }
      - alertname: LaunchgateGaugesMissing
        eval_time: 31m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: No API can read all of its gauges from Postgres, so some alerts cannot fire.
              runbook: docs/runbooks.md#launchgategaugesmissing
      - { alertname: LaunchgateGaugesMissing, eval_time: 49m, exp_alerts: [] }

  - name: LaunchgateRequestsFailing fires not for refusals or probes
    interval: 1m
    input_series:
      - { series: 'launchgate_http_requests_total{route="/v1/projects",status="200"}', values: 0+50x40 }
      - { series: 'launchgate_http_requests_total{route="/v1/projects",status="403"}', values: 0+50x40 }
      - { series: 'launchgate_http_requests_total{route="/readyz",status="503"}', values: 0+50x40 }
      - { series: 'launchgate_http_requests_total{route="/v1/projects",status="500"}', values: 0+1x20 40+20x19 }
    alert_rule_test:
      - { alertname: LaunchgateRequestsFailing, eval_time: 20m, exp_alerts: [] }
      - alertname: LaunchgateRequestsFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: More than 5% of requests fail with a 5xx.
              runbook: docs/runbooks.md#launchgaterequestsfailing

  - name: LaunchgateReadsSlow fires not for an analyze that waits for a model
    interval: 1m
    input_series:
      - {
          series: 'launchgate_http_request_duration_seconds_bucket{method="GET",route="/v1/projects",le="1"}',
          values: 0+10x20 205+5x24,
        }
      - {
          series: 'launchgate_http_request_duration_seconds_bucket{method="GET",route="/v1/projects",le="10"}',
          values: 0+10x45,
        }
      - {
          series: 'launchgate_http_request_duration_seconds_bucket{method="GET",route="/v1/projects",le="+Inf"}',
          values: 0+10x45,
        }
      - {
          series: 'launchgate_http_request_duration_seconds_bucket{method="POST",route="/v1/projects/analyze",le="1"}',
          values: 0x45,
        }
      - {
          series: 'launchgate_http_request_duration_seconds_bucket{method="POST",route="/v1/projects/analyze",le="10"}',
          values: 0+10x45,
        }
      - {
          series: 'launchgate_http_request_duration_seconds_bucket{method="POST",route="/v1/projects/analyze",le="+Inf"}',
          values: 0+10x45,
        }
    alert_rule_test:
      - { alertname: LaunchgateReadsSlow, eval_time: 20m, exp_alerts: [] }
      - alertname: LaunchgateReadsSlow
        eval_time: 45m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: One read of plans in twenty takes over a second.
              runbook: docs/runbooks.md#launchgatereadsslow

  - name: LaunchgateSignalsOwed fires once, however many APIs report it
    interval: 1m
    input_series:
      - { series: 'launchgate_signals_owed{instance="a"}', values: 0 2 0 0 3x10 }
      - { series: 'launchgate_signals_owed{instance="b"}', values: 0 2 0 0 3x10 }
    alert_rule_test:
      - { alertname: LaunchgateSignalsOwed, eval_time: 3m, exp_alerts: [] }
      - { alertname: LaunchgateSignalsOwed, eval_time: 7m, exp_alerts: [] }
      - alertname: LaunchgateSignalsOwed
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Temporal has not been told of 3 runs.
              runbook: docs/runbooks.md#launchgatesignalsowed

  - name: LaunchgateStepsUntaken fires once, however many APIs report it
    interval: 1m
    input_series:
      - { series: 'launchgate_steps_untaken{instance="a"}', values: 0 2 0 0 3x10 }
      - { series: 'launchgate_steps_untaken{instance="b"}', values: 0 2 0 0 3x10 }
    alert_rule_test:
      - { alertname: LaunchgateStepsUntaken, eval_time: 3m, exp_alerts: [] }
      - { alertname: LaunchgateStepsUntaken, eval_time: 7m, exp_alerts: [] }
      - alertname: LaunchgateStepsUntaken
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No worker takes 3 steps that are due.
              runbook: docs/runbooks.md#launchgatestepsuntaken

  - name: LaunchgateStepUnknown fires not if a late answer settles it, and not for a confirm
    interval: 1m
    input_series:
      - { series: 'launchgate_steps_held{status="unknown",instance="a"}', values: 1x5 0x9 2x15 }
      - { series: 'launchgate_steps_held{status="unknown",instance="b"}', values: 1x5 0x9 2x15 }
      - { series: 'launchgate_steps_held{status="waiting",instance="a"}', values: 4x30 }
    alert_rule_test:
      - { alertname: LaunchgateStepUnknown, eval_time: 5m, exp_alerts: [] }
      - { alertname: LaunchgateStepUnknown, eval_time: 15m, exp_alerts: [] }
      - alertname: LaunchgateStepUnknown
        eval_time: 27m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Nobody knows whether 2 calls took effect.
              runbook: docs/runbooks.md#launchgatestepunknown

  - name: LaunchgateRunWaitsForPerson fires after a day, and not for a plan in review
    interval: 1m
    input_series:
      - { series: 'launchgate_plans_oldest_seconds{status="needs_attention",instance="a"}', values: 85800+60x20 }
      - { series: 'launchgate_plans_oldest_seconds{status="needs_attention",instance="b"}', values: 85800+60x20 }
      - { series: 'launchgate_plans_oldest_seconds{status="review",instance="a"}', values: 500000x20 }
    alert_rule_test:
      - { alertname: LaunchgateRunWaitsForPerson, eval_time: 10m, exp_alerts: [] }
      - alertname: LaunchgateRunWaitsForPerson
        eval_time: 17m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A run has waited for a person for over a day.
              runbook: docs/runbooks.md#launchgaterunwaitsforperson

  - name: LaunchgateRunsFailing fires not for one failure, or for a few among many
    interval: 1m
    input_series:
      - { series: 'launchgate_runs_finished_total{outcome="failed"}', values: 0x4 1x25 2+1x69 }
      - { series: 'launchgate_runs_finished_total{outcome="completed"}', values: 0x30 10+10x29 300x39 }
    alert_rule_test:
      - { alertname: LaunchgateRunsFailing, eval_time: 25m, exp_alerts: [] }
      - { alertname: LaunchgateRunsFailing, eval_time: 60m, exp_alerts: [] }
      - alertname: LaunchgateRunsFailing
        eval_time: 100m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: More than a quarter of runs fail.
              runbook: docs/runbooks.md#launchgaterunsfailing

  - name: LaunchgateServerDown fires only while something still asks for it
    interval: 1m
    input_series:
      - { series: 'launchgate_server_up{server="jira",instance="a"}', values: 1x4 0x30 }
      - { series: 'launchgate_server_failures_total{server="jira",instance="a"}', values: 0x4 4+4x4 20x25 }
    alert_rule_test:
      - { alertname: LaunchgateServerDown, eval_time: 4m, exp_alerts: [] }
      - { alertname: LaunchgateServerDown, eval_time: 20m, exp_alerts: [] }
      - alertname: LaunchgateServerDown
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: warning, server: jira, instance: a }
            exp_annotations:
              summary: a cannot reach the MCP server jira.
              runbook: docs/runbooks.md#launchgateserverdown

  - name: LaunchgateCallsFailing fires for that server alone, and not for one failure
    interval: 1m
    input_series:
      - { series: 'launchgate_tool_calls_total{server="jira",outcome="lost"}', values: 0x4 1x15 3+2x19 }
      - { series: 'launchgate_tool_calls_total{server="git",outcome="error"}', values: 0+2x40 }
      - { series: 'launchgate_tool_calls_total{server="git",outcome="result"}', values: 0+20x40 }
    alert_rule_test:
      - { alertname: LaunchgateCallsFailing, eval_time: 15m, exp_alerts: [] }
      - alertname: LaunchgateCallsFailing
        eval_time: 35m
        exp_alerts:
          - exp_labels: { severity: warning, server: jira }
            exp_annotations:
              summary: More than half of the calls to jira fail.
              runbook: docs/runbooks.md#launchgatecallsfailing

  - name: LaunchgateWebhookBehind fires for a webhook alone
    interval: 1m
    input_series:
      - { series: 'launchgate_follower_lag_seconds{follower="webhook",instance="a"}', values: 0x14 60+60x20 }
      - { series: 'launchgate_follower_lag_seconds{follower="webhook",instance="b"}', values: 0x14 60+60x20 }
      - { series: 'launchgate_follower_lag_seconds{follower="kafka",instance="a"}', values: 900x35 }
    alert_rule_test:
      - { alertname: LaunchgateWebhookBehind, eval_time: 14m, exp_alerts: [] }
      - { alertname: LaunchgateWebhookBehind, eval_time: 25m, exp_alerts: [] }
      - alertname: LaunchgateWebhookBehind
        eval_time: 32m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A webhook is more than five minutes behind.
              runbook: docs/runbooks.md#launchgatewebhookbehind

  - name: LaunchgateKafkaBehind fires for Kafka alone
    interval: 1m
    input_series:
      - { series: 'launchgate_follower_lag_seconds{follower="kafka",instance="a"}', values: 0x14 60+60x20 }
      - { series: 'launchgate_follower_lag_seconds{follower="kafka",instance="b"}', values: 0x14 60+60x20 }
      - { series: 'launchgate_follower_lag_seconds{follower="webhook",instance="a"}', values: 900x35 }
    alert_rule_test:
      - { alertname: LaunchgateKafkaBehind, eval_time: 14m, exp_alerts: [] }
      - { alertname: LaunchgateKafkaBehind, eval_time: 22m, exp_alerts: [] }
      - alertname: LaunchgateKafkaBehind
        eval_time: 28m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Events reach Kafka more than a minute late.
              runbook: docs/runbooks.md#launchgatekafkabehind

  - name: LaunchgateHeldAfterRestore fires until the last plan is released
    interval: 1m
    input_series:
      - { series: 'launchgate_plans_held_after_restore{instance="a"}', values: 0x4 7x4 0x5 }
      - { series: 'launchgate_plans_held_after_restore{instance="b"}', values: 0x4 7x4 0x5 }
    alert_rule_test:
      - { alertname: LaunchgateHeldAfterRestore, eval_time: 4m, exp_alerts: [] }
      - { alertname: LaunchgateHeldAfterRestore, eval_time: 11m, exp_alerts: [] }
      - alertname: LaunchgateHeldAfterRestore
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: 7 plans are held, because the database was restored.
              runbook: docs/runbooks.md#launchgateheldafterrestore

  - name: LaunchgateRetentionFailing fires not for one failed pass
    interval: 1m
    input_series:
      - { series: 'launchgate_retention_failing{instance="a"}', values: 1x60 0x59 1x200 }
    alert_rule_test:
      - { alertname: LaunchgateRetentionFailing, eval_time: 1h, exp_alerts: [] }
      - { alertname: LaunchgateRetentionFailing, eval_time: 4h, exp_alerts: [] }
      - alertname: LaunchgateRetentionFailing
        eval_time: 5h10m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Retention has failed for three hours.
              runbook: docs/runbooks.md#launchgateretentionfailing

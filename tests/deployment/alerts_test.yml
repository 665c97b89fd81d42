# For `promtool test rules`. A sample is a minute. Each case lists every alert that fires, so the rest are silent.
rule_files: [../../deploy/prometheus/alerts.yml]

tests:
  - name: a healthy pair, through a lost lease and a few refusals
    interval: 1m
    input_series:
      - { series: 'up{job="lintel", instance="a"}', values: 1x19 0 0 }
      - { series: 'lintel_ready{job="lintel", instance="a"}', values: 1x19 0 0 }
      - { series: 'lintel_ready{job="lintel", instance="b"}', values: 1x21 }
      - { series: 'lintel_replicas{job="lintel", instance="b"}', values: 2x19 1 1 }
      - { series: 'lintel_lost_leases_total{job="lintel", instance="a"}', values: 0x19 1 1 }
      - { series: 'lintel_batches_total{job="lintel", instance="a", result="refused"}', values: 0+30x21 }
      - { series: 'lintel_batches_total{job="lintel", instance="a", result="accepted"}', values: 0x21 }
      - { series: 'lintel_batches_total{job="lintel", instance="b", result="refused"}', values: 0+120x21 }
      - { series: 'lintel_batches_total{job="lintel", instance="b", result="accepted"}', values: 0+600x21 }
      - { series: 'lintel_commit_seconds_bucket{job="lintel", instance="a", le="0.25"}', values: 0+995x21 }
      - { series: 'lintel_commit_seconds_bucket{job="lintel", instance="a", le="1"}', values: 0+1000x21 }
      - { series: 'lintel_commit_seconds_bucket{job="lintel", instance="a", le="+Inf"}', values: 0+1000x21 }
      - { series: 'lintel_edit_to_publish_seconds_bucket{job="lintel", instance="a", le="1"}', values: 0+995x21 }
      - { series: 'lintel_edit_to_publish_seconds_bucket{job="lintel", instance="a", le="5"}', values: 0+1000x21 }
      - { series: 'lintel_edit_to_publish_seconds_bucket{job="lintel", instance="a", le="+Inf"}', values: 0+1000x21 }
    promql_expr_test:
      - { expr: &firing 'count by (alertname, instance) (ALERTS{alertstate="firing"})', eval_time: 21m, exp_samples: [] }

  - name: one server with SQLite
    interval: 1m
    input_series:
      - { series: 'lintel_ready{job="lintel", instance="a"}', values: 1x20 }
      - { series: 'lintel_replicas{job="lintel", instance="a"}', values: 0x20 }
    promql_expr_test:
      - { expr: *firing, eval_time: 20m, exp_samples: [] }

  - name: a replica dies
    interval: 1m
    input_series:
      - { series: 'up{job="lintel", instance="a"}', values: 0x20 }
      - { series: 'lintel_ready{job="lintel", instance="b"}', values: 1x20 }
      - { series: 'lintel_replicas{job="lintel", instance="b"}', values: 1x20 }
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="LintelReplicaDown", instance="a"}', value: 1 }
          - { labels: '{alertname="LintelNoSpareReplica"}', value: 1 }

  - name: the database is away
    interval: 1m
    input_series:
      - { series: 'lintel_ready{job="lintel", instance="a"}', values: 0x5 }
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples:
          - { labels: '{alertname="LintelUnavailable"}', value: 1 }
          - { labels: '{alertname="LintelReplicaNotReady", instance="a"}', value: 1 }

  - name: there is no server to scrape
    interval: 1m
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples:
          - { labels: '{alertname="LintelUnavailable"}', value: 1 }

  - name: a replica is overloaded
    interval: 1m
    input_series:
      - { series: 'lintel_ready{job="lintel", instance="a"}', values: 1x20 }
      - { series: 'lintel_lost_leases_total{job="lintel", instance="a"}', values: 0+1x20 }
      - { series: 'lintel_batches_total{job="lintel", instance="a", result="refused"}', values: 0+600x20 }
      - { series: 'lintel_batches_total{job="lintel", instance="a", result="accepted"}', values: 0+120x20 }
      - { series: 'lintel_commit_seconds_bucket{job="lintel", instance="a", le="0.25"}', values: 0+980x20 }
      - { series: 'lintel_commit_seconds_bucket{job="lintel", instance="a", le="1"}', values: 0+1000x20 }
      - { series: 'lintel_commit_seconds_bucket{job="lintel", instance="a", le="+Inf"}', values: 0+1000x20 }
      - { series: 'lintel_edit_to_publish_seconds_bucket{job="lintel", instance="a", le="1"}', values: 0+980x20 }
      - { series: 'lintel_edit_to_publish_seconds_bucket{job="lintel", instance="a", le="5"}', values: 0+1000x20 }
      - { series: 'lintel_edit_to_publish_seconds_bucket{job="lintel", instance="a", le="+Inf"}', values: 0+1000x20 }
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="LintelLosingLeases", instance="a"}', value: 1 }
          - { labels: '{alertname="LintelRefusingBatches", instance="a"}', value: 1 }
          - { labels: '{alertname="LintelSlowCommits", instance="a"}', value: 1 }
          - { labels: '{alertname="LintelSlowEdits", instance="a"}', value: 1 }

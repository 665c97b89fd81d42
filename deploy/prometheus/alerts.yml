groups:
  - name: lintel
    rules:
      - alert: LintelUnavailable
        expr: absent(lintel_ready{job="lintel"} == 1)
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: No Lintel server is ready. Look at the database first.

      - alert: LintelReplicaDown
        expr: up{job="lintel"} == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: LintelReplicaNotReady
        expr: lintel_ready{job="lintel"} == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has no lease, cannot commit, or is stuck."

      # A server that is alone with SQLite reports 0.
      - alert: LintelNoSpareReplica
        expr: max(lintel_replicas{job="lintel"}) == 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One replica is left, and none could take over from it.

      # A restart of the database may cost each replica one.
      - alert: LintelLosingLeases
        expr: increase(lintel_lost_leases_total{job="lintel"}[15m]) > 2
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} keeps losing its lease. It stalls, or the database does."

      - alert: LintelSlowCommits
        expr: histogram_quantile(0.99, rate(lintel_commit_seconds_bucket{job="lintel"}[5m])) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 1% of the commits of {{ $labels.instance }} take more than 250 ms.

      - alert: LintelSlowEdits
        expr: histogram_quantile(0.99, rate(lintel_edit_to_publish_seconds_bucket{job="lintel"}[5m])) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 1% of the batches of {{ $labels.instance }} take more than 1 s to reach viewers.

      # One client's mistake is refused too, so this also asks for a batch a second.
      - alert: LintelRefusingBatches
        expr: |
          sum by (instance) (rate(lintel_batches_total{job="lintel", result="refused"}[5m])) > 1
            > sum by (instance) (rate(lintel_batches_total{job="lintel", result="accepted"}[5m]))
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} refuses most batches. It may be at a limit."

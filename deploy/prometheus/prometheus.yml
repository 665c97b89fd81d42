# For compose.yaml. Another Prometheus needs only the rules, and a job named `lintel`.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # Each replica by itself, since HAProxy would mix their counters.
  - job_name: lintel
    static_configs:
      - targets: ["lintel-1:7451", "lintel-2:7451"]

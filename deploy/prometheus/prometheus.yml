global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The alerts find the replicas by this name. List each one, never a balancer.
  - job_name: ronda
    static_configs:
      - targets: ["ronda:8080"]

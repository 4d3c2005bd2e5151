# For a Prometheus inside the cluster, whose service account may list and watch pods.
# Copy the job into your own configuration, and load alerts.yml beside it.
rule_files:
  - alerts.yml

scrape_configs:
  # The alerts find the replicas by this name. Pods that are not ready are scraped too.
  - job_name: ronda
    kubernetes_sd_configs:
      - role: pod
    relabel_configs:
      - action: keep
        source_labels:
          - __meta_kubernetes_pod_label_app_kubernetes_io_name
          - __meta_kubernetes_pod_container_port_name
          - __meta_kubernetes_pod_phase
        regex: ronda;http;Running
      - source_labels: [__meta_kubernetes_pod_name]
        target_label: instance
      - source_labels: [__meta_kubernetes_namespace]
        target_label: namespace

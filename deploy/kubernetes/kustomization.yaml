apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - services.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
images:
  # Where you pushed the image built from deploy/Dockerfile.
  - name: ronda
    newName: registry.example/ronda
    newTag: 1.2.0
secretGenerator:
  # One key a line, in files that git ignores. The Secret's name ends in a hash of
  # them, so applying a change of keys rolls the pods.
  - name: ronda-keys
    files:
      - state-keys
      - api-keys

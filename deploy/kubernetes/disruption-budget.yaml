apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ronda
  labels:
    app.kubernetes.io/name: ronda
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: ronda

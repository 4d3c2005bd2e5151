apiVersion: v1
kind: Service
metadata:
  name: ronda
  labels:
    app.kubernetes.io/name: ronda
spec:
  selector:
    app.kubernetes.io/name: ronda
  ports:
    - name: grpc
      port: 50051
      targetPort: grpc
      appProtocol: kubernetes.io/h2c
    - name: http
      port: 8080
      targetPort: http
      appProtocol: http
---
# One address for each pod, so that a gRPC client can spread its calls over them all.
apiVersion: v1
kind: Service
metadata:
  name: ronda-grpc
  labels:
    app.kubernetes.io/name: ronda
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: ronda
  ports:
    - name: grpc
      port: 50051
      targetPort: grpc
      appProtocol: kubernetes.io/h2c

apiVersion: apps/v1
kind: Deployment
metadata:
  name: ronda
  labels:
    app.kubernetes.io/name: ronda
spec:
  # No `replicas`: the autoscaler owns it, and each apply would reset it.
  selector:
    matchLabels:
      app.kubernetes.io/name: ronda
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 25%
  template:
    metadata:
      labels:
        app.kubernetes.io/name: ronda
      # For a job that goes by annotations. The alerts need the job in prometheus/kubernetes.yml.
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # Otherwise the Service ronda-grpc would set RONDA_GRPC_PORT to a URL.
      enableServiceLinks: false
      # The drain, then the time that calls in flight may take.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: ronda
      containers:
        - name: ronda
          image: ronda
          env:
            - name: RONDA_STATE_KEYS_FILE
              value: /etc/ronda/state-keys
            - name: RONDA_API_KEYS_FILE
              value: /etc/ronda/api-keys
            # A stopping pod still gets calls until every node has heard that it is stopping.
            - name: RONDA_DRAIN_SECONDS
              value: "10"
          ports:
            - name: grpc
              containerPort: 50051
            - name: http
              containerPort: 8080
          # Each port reports on every worker. These probes cannot speak TLS;
          # docs/operations.md gives the ones that can.
          startupProbe:
            httpGet:
              port: http
              path: /readyz
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet:
              port: http
              path: /readyz
            periodSeconds: 2
            timeoutSeconds: 3
          # A minute of failures, so that the replica has had time to replace a worker itself.
          livenessProbe:
            grpc:
              port: 50051
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            # One worker can fill a core. The limit leaves room for the other six processes.
            # The memory is for all seven: at rest, and with both workers flooded.
            requests:
              cpu: "1"
              memory: 320Mi
            limits:
              cpu: "3"
              memory: 1024Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: keys
              mountPath: /etc/ronda
              readOnly: true
      volumes:
        - name: keys
          secret:
            secretName: ronda-keys
            defaultMode: 288 # 0440

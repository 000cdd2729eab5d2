apiVersion: v1
kind: Service
metadata: {name: dashboard}
spec:
  selector: {app: dashboard}
  ports:
    - {name: http, port: 7878}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: dashboard}
spec:
  serviceName: dashboard
  replicas: 1 # accounts are kept on its volume
  selector: {matchLabels: {app: dashboard}}
  template:
    metadata:
      labels: {app: dashboard}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9100"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {fsGroup: 10001}
      containers:
        - name: dashboard
          image: fdegym
          args: [serve, dashboard]
          envFrom:
            - configMapRef: {name: settings}
          env:
            - {name: PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: CLIENT_PASSWORD}}}
            - {name: FDEGYM_NATS_URL, value: "nats://client:$(PASSWORD)@nats:4222"}
            - {name: LOG_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: CLICKHOUSE_CLIENT_PASSWORD}}}
            - {name: FDEGYM_CLICKHOUSE_URL, value: "clickhouse://client:$(LOG_PASSWORD)@clickhouse:9000/fdegym"}
            - {name: FDEGYM_DASHBOARD_ADDR, value: "0.0.0.0:7878"}
            - {name: FDEGYM_DASHBOARD_TOKEN, valueFrom: {secretKeyRef: {name: passwords, key: DASHBOARD_TOKEN}}}
          startupProbe: {httpGet: {path: /healthz, port: 9100}, periodSeconds: 2, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /healthz, port: 9100}, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /readyz, port: 9100}, timeoutSeconds: 5}
          resources: {requests: {cpu: 100m, memory: 256Mi}}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: temp, mountPath: /tmp}
      volumes:
        - {name: temp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}

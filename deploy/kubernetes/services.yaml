apiVersion: apps/v1
kind: Deployment
metadata: {name: recorder}
spec:
  replicas: 2
  selector: {matchLabels: {app: recorder}}
  template:
    metadata:
      labels: {app: recorder}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9100"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      containers:
        - name: recorder
          image: fdegym
          args: [serve, recorder]
          envFrom:
            - configMapRef: {name: settings}
          env:
            - {name: PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: RECORDER_PASSWORD}}}
            - {name: FDEGYM_NATS_URL, value: "nats://recorder:$(PASSWORD)@nats:4222"}
            - {name: LOG_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: CLICKHOUSE_RECORDER_PASSWORD}}}
            - {name: FDEGYM_CLICKHOUSE_URL, value: "clickhouse://recorder:$(LOG_PASSWORD)@clickhouse:9000/fdegym"}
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
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: dispatcher}
spec:
  replicas: 2
  selector: {matchLabels: {app: dispatcher}}
  template:
    metadata:
      labels: {app: dispatcher}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9100"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      containers:
        - name: dispatcher
          image: fdegym
          args: [serve, dispatcher]
          envFrom:
            - configMapRef: {name: settings}
          env:
            - {name: PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: DISPATCHER_PASSWORD}}}
            - {name: FDEGYM_NATS_URL, value: "nats://dispatcher:$(PASSWORD)@nats:4222"}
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
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stakeholder}
spec:
  replicas: 2
  selector: {matchLabels: {app: stakeholder}}
  template:
    metadata:
      labels: {app: stakeholder}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9100"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      containers:
        - name: stakeholder
          image: fdegym
          args: [serve, stakeholder]
          envFrom:
            - configMapRef: {name: settings}
            - secretRef: {name: model-keys, optional: true}
          env:
            - {name: PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: STAKEHOLDER_PASSWORD}}}
            - {name: FDEGYM_NATS_URL, value: "nats://stakeholder:$(PASSWORD)@nats:4222"}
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

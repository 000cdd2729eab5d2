# Bubblewrap makes namespaces and mounts a /proc. For that these pods have a user namespace of their
# own (Kubernetes 1.33 or newer), an unmasked /proc, and no seccomp or AppArmor profile. Without
# those the sandbox is Landlock, if the node's kernel has it.
#
# Slots are set because their default counts the node's cores, not the pod's.
apiVersion: apps/v1
kind: Deployment
metadata: {name: adapter}
spec:
  replicas: 2
  selector: {matchLabels: {app: adapter}}
  template:
    metadata:
      labels: {app: adapter}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9100"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      hostUsers: false
      terminationGracePeriodSeconds: 630
      containers:
        - name: adapter
          image: fdegym
          args: [serve, adapter]
          envFrom:
            - configMapRef: {name: settings}
            - secretRef: {name: model-keys, optional: true}
          env:
            - {name: PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: ADAPTER_PASSWORD}}}
            - {name: FDEGYM_NATS_URL, value: "nats://adapter:$(PASSWORD)@nats:4222"}
            - {name: FDEGYM_ADAPTER_SLOTS, value: "16"}
            - {name: FDEGYM_DRAIN, value: "10m"}
          startupProbe: {httpGet: {path: /healthz, port: 9100}, periodSeconds: 2, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /healthz, port: 9100}, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /readyz, port: 9100}, timeoutSeconds: 5}
          resources: {requests: {cpu: "4", memory: 8Gi}, limits: {memory: 16Gi}}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            procMount: Unmasked
            seccompProfile: {type: Unconfined}
            appArmorProfile: {type: Unconfined}
          volumeMounts:
            - {name: workspaces, mountPath: /tmp}
      volumes:
        - {name: workspaces, emptyDir: {sizeLimit: 20Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: grader}
spec:
  replicas: 2
  selector: {matchLabels: {app: grader}}
  template:
    metadata:
      labels: {app: grader}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9100"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      hostUsers: false
      terminationGracePeriodSeconds: 630
      containers:
        - name: grader
          image: fdegym
          args: [serve, grader]
          envFrom:
            - configMapRef: {name: settings}
            - secretRef: {name: model-keys, optional: true}
          env:
            - {name: PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: GRADER_PASSWORD}}}
            - {name: FDEGYM_NATS_URL, value: "nats://grader:$(PASSWORD)@nats:4222"}
            - {name: FDEGYM_GRADER_SLOTS, value: "2"}
            - {name: FDEGYM_DRAIN, value: "10m"}
          startupProbe: {httpGet: {path: /healthz, port: 9100}, periodSeconds: 2, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /healthz, port: 9100}, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /readyz, port: 9100}, timeoutSeconds: 5}
          resources: {requests: {cpu: "2", memory: 2Gi}, limits: {memory: 10Gi}}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            procMount: Unmasked
            seccompProfile: {type: Unconfined}
            appArmorProfile: {type: Unconfined}
          volumeMounts:
            - {name: workspaces, mountPath: /tmp}
      volumes:
        - {name: workspaces, emptyDir: {sizeLimit: 20Gi}}

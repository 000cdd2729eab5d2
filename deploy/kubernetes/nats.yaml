apiVersion: v1
kind: Service
metadata: {name: nats}
spec:
  clusterIP: None
  publishNotReadyAddresses: true # the servers must find each other to become ready
  selector: {app: nats}
  ports:
    - {name: client, port: 4222}
    - {name: route, port: 6222}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: nats}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: nats}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: nats}
spec:
  serviceName: nats
  replicas: 3
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: nats}}
  template:
    metadata: {labels: {app: nats}}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: nats}}}
      containers:
        - name: nats
          image: nats:2.15-alpine
          args: [--config, /etc/nats/cluster.conf]
          env:
            - {name: CLIENT_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: CLIENT_PASSWORD}}}
            - {name: DISPATCHER_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: DISPATCHER_PASSWORD}}}
            - {name: ADAPTER_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: ADAPTER_PASSWORD}}}
            - {name: STAKEHOLDER_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: STAKEHOLDER_PASSWORD}}}
            - {name: GRADER_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: GRADER_PASSWORD}}}
            - {name: RECORDER_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: RECORDER_PASSWORD}}}
            - {name: ROUTE_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: ROUTE_PASSWORD}}}
            - {name: SERVER_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - name: ROUTES
              value: >-
                ["nats://route:$(ROUTE_PASSWORD)@nats-0.nats:6222",
                "nats://route:$(ROUTE_PASSWORD)@nats-1.nats:6222",
                "nats://route:$(ROUTE_PASSWORD)@nats-2.nats:6222"]
          readinessProbe: {httpGet: {path: /healthz, port: 8222}}
          resources: {requests: {cpu: 500m, memory: 1Gi}}
          volumeMounts:
            - {name: config, mountPath: /etc/nats}
            - {name: data, mountPath: /data}
      volumes:
        - {name: config, configMap: {name: nats}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 50Gi}}}

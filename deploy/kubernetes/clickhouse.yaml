apiVersion: v1
kind: Service
metadata: {name: clickhouse}
spec:
  selector: {app: clickhouse}
  ports:
    - {name: native, port: 9000}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: clickhouse}
spec:
  serviceName: clickhouse
  replicas: 1 # events wait in JetStream while it is down
  selector: {matchLabels: {app: clickhouse}}
  template:
    metadata: {labels: {app: clickhouse}}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      containers:
        - name: clickhouse
          image: clickhouse/clickhouse-server:26.7
          env:
            - {name: CLICKHOUSE_RECORDER_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: CLICKHOUSE_RECORDER_PASSWORD}}}
            - {name: CLICKHOUSE_CLIENT_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: CLICKHOUSE_CLIENT_PASSWORD}}}
            - {name: CLICKHOUSE_READER_PASSWORD, valueFrom: {secretKeyRef: {name: passwords, key: CLICKHOUSE_READER_PASSWORD}}}
          readinessProbe: {httpGet: {path: /ping, port: 8123}}
          resources: {requests: {cpu: "1", memory: 4Gi}}
          volumeMounts:
            - {name: config, mountPath: /etc/clickhouse-server/users.d/fdegym.xml, subPath: users.xml}
            - {name: data, mountPath: /var/lib/clickhouse}
      volumes:
        - {name: config, configMap: {name: clickhouse}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 100Gi}}}

# A cluster in Kubernetes. See docs/operations.md.
#
#   deploy/passwords.sh
#   kubectl apply -k deploy
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fdegym
resources:
  - kubernetes/namespace.yaml
  - kubernetes/nats.yaml
  - kubernetes/clickhouse.yaml
  - kubernetes/services.yaml
  - kubernetes/workers.yaml
  - kubernetes/dashboard.yaml
images:
  # Build deploy/Dockerfile, push it, and name it here.
  - {name: fdegym, newName: registry.example/fdegym, newTag: 0.1.0}
configMapGenerator:
  - name: settings
    literals:
      - FDEGYM_NATS_REPLICAS=3
      - FDEGYM_NATS_MAX_BYTES=20000000000
  - name: nats
    files: [nats/server.conf, nats/cluster.conf, stack/local/users.conf]
  - name: clickhouse
    files: [clickhouse/users.xml]
secretGenerator:
  - name: passwords
    envs: [.env]

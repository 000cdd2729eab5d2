apiVersion: v1
kind: Namespace
metadata:
  name: fdegym
  labels:
    # The baseline level forbids the unconfined profiles that adapters and graders need.
    pod-security.kubernetes.io/enforce: privileged

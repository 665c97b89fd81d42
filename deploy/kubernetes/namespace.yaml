# Outside both kustomizations, so that deleting one leaves the other and the Secret.
apiVersion: v1
kind: Namespace
metadata:
  name: lintel
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted

apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: lintel
spec:
  maxUnavailable: 1
  # Otherwise no node could be drained while the database is away.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: lintel, app.kubernetes.io/component: server }

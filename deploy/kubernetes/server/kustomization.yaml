# The replicas. They need the Secret `lintel`; see docs/containers.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lintel
labels:
  - pairs:
      app.kubernetes.io/name: lintel
      app.kubernetes.io/component: server
    includeSelectors: true
images:
  - name: lintel
    newTag: 0.1.0
resources:
  - deployment.yaml
  - service.yaml
  - disruption-budget.yaml

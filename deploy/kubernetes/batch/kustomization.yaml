# One run of `lintel batch`, in shards. It needs the claim `lintel-scenes`; see docs/containers.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lintel
labels:
  - pairs:
      app.kubernetes.io/name: lintel
      app.kubernetes.io/component: batch
    includeTemplates: true
images:
  - name: lintel
    newTag: 0.1.0
resources:
  - job.yaml

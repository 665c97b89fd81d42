# The programs that Lintel is deployed with, for `./dev test --all`. HAProxy and Prometheus come from Debian.
name: lintel-services
channels:
  - conda-forge
  - nodefaults
dependencies:
  - buildah=1.43
  - docker-compose=5.5
  - etcd=3.4
  - kubernetes-client=1.34
  - kubernetes-server=1.34
  - netavark=1.17 # Buildah does not start without it.
  - postgresql=18
  - seaweedfs=4.18

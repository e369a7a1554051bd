apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: StrangerCluster
metadata: {name: "${NAME}-infra", namespace: "${NAMESPACE}"}
spec: {}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: "${NAME}"}
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: StrangerCluster, name: "${NAME}-infra"}

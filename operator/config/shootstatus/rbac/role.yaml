---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: seatrial-shootstatus
rules:
- apiGroups:
  - extensions.gardener.cloud
  resources:
  - clusters
  - workers
  verbs:
  - get
  - list
  - watch

apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: seatrial-clusterstack
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: seatrial-clusterstack}
subjects: [{kind: ServiceAccount, name: seatrial-manager}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: seatrial-corecluster
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: seatrial-corecluster}
subjects: [{kind: ServiceAccount, name: seatrial-manager}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: seatrial-linode
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: seatrial-linode}
subjects: [{kind: ServiceAccount, name: seatrial-manager}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: seatrial-shootstatus
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: seatrial-shootstatus}
subjects: [{kind: ServiceAccount, name: seatrial-manager}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: seatrial-stackit
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: seatrial-stackit}
subjects: [{kind: ServiceAccount, name: seatrial-manager}]

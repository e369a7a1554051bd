apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeVPC
metadata:
  name: demo
  labels: {cluster.x-k8s.io/cluster-name: demo}
spec:
  region: us-ord
  subnets: [{label: default, ipv4: 10.0.0.0/16}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeFirewall
metadata:
  name: demo
  labels: {cluster.x-k8s.io/cluster-name: demo}
spec:
  enabled: true
  inboundRules:
    - {label: ssh, action: ACCEPT, protocol: TCP, ports: "22", addresses: {ipv4: [198.51.100.0/24]}}

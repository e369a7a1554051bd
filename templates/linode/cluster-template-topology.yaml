# The same cluster from the class in clusterclass-linode-kubeadm.yaml.
apiVersion: v1
kind: Secret
metadata:
  name: ${CLUSTER_NAME}-credentials
  labels:
    clusterctl.cluster.x-k8s.io/move: ""
stringData:
  apiToken: "${LINODE_TOKEN}"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: ${CLUSTER_NAME}
spec:
  clusterNetwork:
    pods:
      cidrBlocks: ["${POD_CIDR:=10.244.0.0/16}"]
  topology:
    classRef:
      name: linode-kubeadm
    version: ${KUBERNETES_VERSION}
    controlPlane:
      replicas: ${CONTROL_PLANE_MACHINE_COUNT}
    workers:
      machineDeployments:
        - class: worker
          name: workers
          replicas: ${WORKER_MACHINE_COUNT}
    variables:
      - name: region
        value: ${LINODE_REGION}
      - name: image
        value: ${LINODE_IMAGE}
      - name: controlPlaneMachineType
        value: ${LINODE_CONTROL_PLANE_MACHINE_TYPE:=${LINODE_MACHINE_TYPE:=g6-standard-2}}
      - name: workerMachineType
        value: ${LINODE_MACHINE_TYPE:=g6-standard-2}

# The same cluster from the class in clusterclass-stackit-kubeadm.yaml.
apiVersion: v1
kind: Secret
metadata:
  name: ${CLUSTER_NAME}-credentials
  labels:
    clusterctl.cluster.x-k8s.io/move: ""
stringData:
  serviceaccount.json: '${STACKIT_SERVICE_ACCOUNT_KEY}'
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
      name: stackit-kubeadm
    version: ${KUBERNETES_VERSION}
    controlPlane:
      replicas: ${CONTROL_PLANE_MACHINE_COUNT}
    workers:
      machineDeployments:
        - class: worker
          name: workers
          replicas: ${WORKER_MACHINE_COUNT}
    variables:
      - name: projectID
        value: ${STACKIT_PROJECT_ID}
      - name: region
        value: ${STACKIT_REGION:=eu01}
      - name: networkID
        value: ${STACKIT_NETWORK_ID}
      - name: imageID
        value: ${STACKIT_IMAGE_ID}
      - name: controlPlaneMachineType
        value: ${STACKIT_CONTROL_PLANE_MACHINE_TYPE:=${STACKIT_MACHINE_TYPE:=c2i.2}}
      - name: workerMachineType
        value: ${STACKIT_MACHINE_TYPE:=c2i.2}

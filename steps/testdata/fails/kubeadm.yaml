apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: demo}
spec:
  kubeadmConfigSpec: {preKubeadmCommand: [hostname]}

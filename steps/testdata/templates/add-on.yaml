apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: ${KIND:=HelmChartProxy}
metadata: {name: cni}

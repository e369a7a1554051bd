apiVersion: seatrial.dev/v1
kind: OperatorProfile
cloud: linode
# The tests put their own binary here.
command: [stranger]
env:
  BE_THE_STRANGER: "true"
  LINODE_URL: ${CLOUD_URL}
  # Before the stranger starts, the test binary makes the Linode kit, which unsets LINODE_URL.
  API: ${CLOUD_URL}
  LINODE_TOKEN: ${CLOUD_TOKEN}
  CERTS: ${WEBHOOK_CERT_DIR}
  PORT: ${WEBHOOK_PORT}
crds: [manifests.yaml]
crdLabels: {cluster.x-k8s.io/v1beta1: v1}
rbac: [manifests.yaml]
webhooks: [manifests.yaml]
cluster: cluster.yaml
maxWait: 500ms

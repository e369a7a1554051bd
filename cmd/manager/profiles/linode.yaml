# The manager's linode controllers as a child process. Run make build first.
apiVersion: seatrial.dev/v1
kind: OperatorProfile
cloud: linode
command: [../../../bin/manager]
args:
  - --controllers=linode
  - --kubeconfig=${KUBECONFIG}
  - --health-probe-bind-address=127.0.0.1:${FREE_PORT}
env:
  LINODE_URL: ${CLOUD_URL}
  LINODE_TOKEN: ${CLOUD_TOKEN}
crds: [../../../operator/config/linode/crd]
rbac: [../../../operator/config/linode/rbac/role.yaml]
maxWait: 2s

# The manager's stackit controllers as a child process. Run make build first.
apiVersion: seatrial.dev/v1
kind: OperatorProfile
cloud: stackit
command: [../../../bin/manager]
args:
  - --controllers=stackit
  - --kubeconfig=${KUBECONFIG}
  - --health-probe-bind-address=127.0.0.1:${FREE_PORT}
env:
  STACKIT_IAAS_ENDPOINT: ${CLOUD_URL}
  STACKIT_LOADBALANCER_ENDPOINT: ${CLOUD_URL}
  STACKIT_TOKEN_BASEURL: ${CLOUD_URL}/token
crds: [../../../operator/config/stackit/crd]
rbac: [../../../operator/config/stackit/rbac/role.yaml]
maxWait: 2s

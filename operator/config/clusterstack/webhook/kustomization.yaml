# Adds the webhooks to the operator. It needs cert-manager.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [manifests.yaml, serving.yaml]
patches:
  - target: {kind: Deployment, name: seatrial-manager}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --webhook-cert-dir=/certs}
      - {op: add, path: /spec/template/spec/containers/0/volumeMounts, value: [{name: certs, mountPath: /certs, readOnly: true}]}
      - {op: add, path: /spec/template/spec/volumes, value: [{name: certs, secret: {secretName: seatrial-webhooks}}]}

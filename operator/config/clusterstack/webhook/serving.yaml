apiVersion: v1
kind: Service
metadata: {name: seatrial-webhooks, namespace: seatrial-system}
spec:
  selector: {app.kubernetes.io/name: seatrial-manager}
  ports: [{port: 443, targetPort: 9443}]
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: seatrial-webhooks, namespace: seatrial-system}
spec: {selfSigned: {}}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: seatrial-webhooks, namespace: seatrial-system}
spec:
  secretName: seatrial-webhooks
  dnsNames: [seatrial-webhooks.seatrial-system.svc]
  issuerRef: {kind: Issuer, name: seatrial-webhooks}

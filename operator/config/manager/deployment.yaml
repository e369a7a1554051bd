apiVersion: v1
kind: Namespace
metadata:
  name: seatrial-system
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: seatrial-manager
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: seatrial-manager
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: seatrial-manager}
  template:
    metadata:
      labels: {app.kubernetes.io/name: seatrial-manager}
    spec:
      serviceAccountName: seatrial-manager
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: manager
          image: manager
          args: [--leader-elect, "--metrics-bind-address=:8080"]
          # Settings such as LINODE_TOKEN and RELEASE_VERSION.
          envFrom:
            - secretRef: {name: seatrial-manager, optional: true}
          ports:
            - {name: metrics, containerPort: 8080}
            - {name: probes, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
          resources:
            requests: {cpu: 10m, memory: 128Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}

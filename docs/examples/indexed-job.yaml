apiVersion: batch/v1
kind: Job
metadata:
  name: seatrial
spec:
  completionMode: Indexed
  completions: 4 # the N of --shard, below
  parallelism: 4
  backoffLimitPerIndex: 1
  # A verdict stands. Only exit 3, or a lost pod, is tried again.
  podFailurePolicy:
    rules:
      - action: FailIndex
        onExitCodes: {operator: In, values: [1]}
      - action: FailJob
        onExitCodes: {operator: In, values: [2]}
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: seatrial
          # Yours: any base with a shell, the unpacked Linux archive on its PATH, and ./features.
          image: my-scenarios:1
          # Kubernetes counts from 0, and shards from 1.
          command: [sh, -c, 'exec seatrial run features --parallel 2 --shard "$((JOB_COMPLETION_INDEX + 1))/4"']
          resources:
            requests: {cpu: "2", memory: 2Gi}

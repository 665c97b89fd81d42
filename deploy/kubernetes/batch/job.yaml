apiVersion: batch/v1
kind: Job
metadata:
  name: lintel-batch
spec:
  completionMode: Indexed
  # The number of shards, which --shard repeats.
  completions: 8
  parallelism: 4
  # A shard that is run again builds only what is left.
  backoffLimitPerIndex: 2
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions: [{ type: DisruptionTarget, status: "True" }]
      # The shard has ended and some scene is broken, as it would be next time.
      - action: FailIndex
        onExitCodes: { operator: In, values: [1] }
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: lintel
          image: lintel
          args:
            - batch
            - /work/scenes
            - --output=/work/models
            - --shard=$(JOB_COMPLETION_INDEX)/8
            # Two scenes at their limit must fit in the container's, or one would take the shard with it.
            - --threads=2
            - --memory=2G
          resources:
            requests: { cpu: "2", memory: 5Gi }
            limits: { memory: 5Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: work, mountPath: /work }
            - { name: data, mountPath: /data }
      volumes:
        - name: work
          persistentVolumeClaim: { claimName: lintel-scenes }
        # The image's folder for temporary files.
        - name: data
          emptyDir: {}

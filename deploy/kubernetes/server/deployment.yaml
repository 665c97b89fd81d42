apiVersion: apps/v1
kind: Deployment
metadata:
  name: lintel
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "7451"
    spec:
      automountServiceAccountToken: false
      # The Service's variables would also begin with LINTEL_.
      enableServiceLinks: false
      # Longer than the pause before stopping and --stop-time together.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: lintel, app.kubernetes.io/component: server }
      containers:
        - name: lintel
          image: lintel
          args: [serve]
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: { fieldPath: status.podIP }
            # Other replicas cannot resolve a pod's host name.
            - name: LINTEL_ADVERTISE
              value: $(POD_IP):7450
            - name: LINTEL_DATABASE
              valueFrom:
                secretKeyRef: { name: lintel, key: database }
            - name: LINTEL_TOKENS
              value: /etc/lintel/tokens
            - name: LINTEL_SIGNING_KEY
              value: /etc/lintel/signing-key
            - name: LINTEL_STOP_TIME
              value: 20s
          ports:
            - { name: grpc, containerPort: 7450 }
            - { name: http, containerPort: 7451 }
          # Its threads and its own memory limit follow the limits.
          resources:
            requests: { cpu: "1", memory: 4Gi }
            limits: { cpu: "2", memory: 4Gi }
          startupProbe:
            httpGet: { path: /livez, port: http }
            periodSeconds: 1
            failureThreshold: 120
          # It does not depend on the database, whose absence no restart would cure.
          livenessProbe:
            httpGet: { path: /livez, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          lifecycle:
            # The server refuses calls from SIGTERM on, so let the Service forget it first.
            preStop:
              sleep: { seconds: 5 }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: access, mountPath: /etc/lintel, readOnly: true }
      volumes:
        # It only tells a restarted container which build crashed the last one.
        - name: data
          emptyDir: { sizeLimit: 64Mi }
        - name: access
          secret:
            secretName: lintel
            defaultMode: 0440
            items:
              - { key: tokens, path: tokens }
              - { key: signing-key, path: signing-key }

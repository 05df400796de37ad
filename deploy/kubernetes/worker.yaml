# A StatefulSet, because the built-in git and website tools keep their work in /data from one step to the next.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: launchgate-worker
  labels: &labels
    app.kubernetes.io/name: launchgate
    app.kubernetes.io/component: worker
spec:
  replicas: 2
  selector: { matchLabels: *labels }
  serviceName: launchgate-worker
  podManagementPolicy: Parallel
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 10Gi }
  template:
    metadata:
      labels: *labels
      annotations:
        prometheus.io/scrape: 'true'
        prometheus.io/port: '3001'
        prometheus.io/path: /metrics
    spec:
      serviceAccountName: launchgate
      enableServiceLinks: false
      # A worker finishes its calls first. Keep this above the longest timeout of a step, which is 5m by default.
      terminationGracePeriodSeconds: 330
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: { matchLabels: *labels }
      initContainers:
        # Migrations take a lock, so every pod may run them, and none starts on an older schema.
        - name: migrate
          image: launchgate
          args: [migrate]
          envFrom: &env
            - configMapRef: { name: launchgate-env }
            - secretRef: { name: launchgate }
          securityContext: &confined
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
      containers:
        - name: worker
          image: launchgate
          args: [worker, --config=/etc/launchgate/launchgate.yaml, --host=0.0.0.0, --port=3001]
          envFrom: *env
          securityContext: *confined
          ports:
            - { name: http, containerPort: 3001 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 4
          resources:
            requests: { cpu: 500m, memory: 768Mi }
            limits: { memory: 2Gi }
          volumeMounts:
            - { name: config, mountPath: /etc/launchgate, readOnly: true }
            - { name: data, mountPath: /data }
            - { name: home, mountPath: /home/node }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: config, configMap: { name: launchgate-config } }
        - { name: home, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: launchgate-worker
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: launchgate
    app.kubernetes.io/component: worker
  ports:
    - { name: http, port: 3001, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: launchgate-worker
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: launchgate
      app.kubernetes.io/component: worker

apiVersion: apps/v1
kind: Deployment
metadata:
  name: launchgate-api
  labels: &labels
    app.kubernetes.io/name: launchgate
    app.kubernetes.io/component: api
spec:
  replicas: 2
  selector: { matchLabels: *labels }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: *labels
      annotations:
        prometheus.io/scrape: 'true'
        prometheus.io/port: '3000'
        prometheus.io/path: /metrics
    spec:
      serviceAccountName: launchgate
      enableServiceLinks: false
      # The shutdown delay, in which the Service forgets the pod, and then up to 30 s for open requests.
      terminationGracePeriodSeconds: 60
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
        - name: api
          image: launchgate
          args: [api, --config=/etc/launchgate/launchgate.yaml, --host=0.0.0.0, --port=3000, --shutdown-delay=10s]
          envFrom: *env
          securityContext: *confined
          ports:
            - { name: http, containerPort: 3000 }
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
            requests: { cpu: 250m, memory: 384Mi }
            limits: { memory: 1Gi }
          volumeMounts:
            - { name: config, mountPath: /etc/launchgate, readOnly: true }
            - { name: data, mountPath: /data }
            - { name: home, mountPath: /home/node }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: config, configMap: { name: launchgate-config } }
        - { name: home, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
        - { name: data, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: launchgate-api
spec:
  selector:
    app.kubernetes.io/name: launchgate
    app.kubernetes.io/component: api
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: launchgate-api
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: launchgate
      app.kubernetes.io/component: api

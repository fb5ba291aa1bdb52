image:
  # Required: where you pushed the image built from deploy/Dockerfile.
  repository: ""
  # By default, the chart's appVersion.
  tag: ""
  pullSecrets: []

# Required: a Secret of yours, whose keys are settings. It holds the API keys, the stores' URLs and
# anything else that is secret.
secretName: ""

# A Secret with a ca.crt of authorities to trust besides the public ones, such as RDS's own.
# They count for the stores, for webhook receivers and for LAUREL_JWKS_URL.
extraCaSecretName: ""

# A Secret with a ca.crt of the only authorities to trust for the stores, all four of them.
caSecretName: ""

# Settings that are not secret, such as LAUREL_KAFKA_BROKERS. See docs/settings.md.
settings:
  LAUREL_TRUSTED_PROXIES: uniquelocal

# A service with maxReplicas scales by its CPU, from `replicas` up. Each may also have `settings`.
# A copy uses one core at most, so scale by copies.
services:
  round-service:
    replicas: 2
    resources:
      requests: { cpu: 100m, memory: 256Mi }
      limits: { memory: 512Mi }
  ingest-gateway:
    replicas: 2
    maxReplicas: 8
    resources:
      requests: { cpu: "1", memory: 512Mi }
      limits: { memory: 1Gi }
  # Copies beyond the number of Kafka partitions only settle rounds.
  settlement:
    replicas: 2
    resources:
      requests: { cpu: "1", memory: 1Gi }
      limits: { memory: 2Gi }
  query-api:
    replicas: 2
    maxReplicas: 16
    resources:
      requests: { cpu: "1", memory: 512Mi }
      limits: { memory: 1Gi }
  # One copy syncs, and all answer reports.
  analytics-sync:
    replicas: 2
    resources:
      requests: { cpu: 250m, memory: 512Mi }
      limits: { memory: 1Gi }

targetCpuPercent: 60

migrations:
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 512Mi }

nginx:
  image: nginx:1.30.0-alpine
  replicas: 2
  maxReplicas: 8
  workers: 2
  serviceType: ClusterIP
  resources:
    requests: { cpu: 500m, memory: 128Mi }
    limits: { memory: 512Mi }

ingress:
  # With no host, there is no Ingress.
  host: ""
  className: ""
  tlsSecretName: ""
  annotations: {}

monitoring:
  # A PodMonitor and a PrometheusRule, for the Prometheus Operator.
  enabled: false
  # The labels by which your Prometheus selects them.
  labels: {}
  # Where you publish docs/runbook.md, for the alerts' links.
  runbookUrl: docs/runbook.md
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard: false

nodeSelector: {}
tolerations: []
podAnnotations: {}

{{/* Most of these take (dict "root" $ "name" COMPONENT "spec" ITS_VALUES). */}}

{{- define "laurel.name" -}}
{{ .root.Release.Name | trunc 47 | trimSuffix "-" }}-{{ .name }}
{{- end }}

{{- define "laurel.selector" -}}
app.kubernetes.io/name: laurel
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{- define "laurel.metadata" -}}
name: {{ include "laurel.name" . }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "laurel.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
  {{- with .labels }}{{ toYaml . | nindent 2 }}{{ end }}
{{- end }}

{{- define "laurel.pod" -}}
automountServiceAccountToken: false
# Kubernetes would set variables that start with LAUREL_ for each Service.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
imagePullSecrets: {{ toJson .root.Values.image.pullSecrets }}
nodeSelector: {{ toJson .root.Values.nodeSelector }}
tolerations: {{ toJson .root.Values.tolerations }}
{{- end }}

{{- define "laurel.confined" -}}
resources: {{ toJson .spec.resources }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end }}

{{/* The part of a container that runs `laurel`. */}}
{{- define "laurel.container" -}}
{{- $values := .root.Values -}}
name: {{ .name }}
image: {{ required "Set image.repository to where you pushed Laurel's image" $values.image.repository }}:{{ $values.image.tag | default .root.Chart.AppVersion }}
{{ include "laurel.confined" . }}
envFrom:
  - secretRef:
      name: {{ required "Set secretName to the Secret that holds the keys and the stores' URLs" $values.secretName | quote }}
env:
  {{- range $name, $value := mergeOverwrite (deepCopy $values.settings) (.spec.settings | default dict) }}
  {{- if regexMatch "_(KEYS|SECRET|PASSWORD)$|_(MYSQL|REDIS|CLICKHOUSE)_URL$" $name }}
  {{- fail (printf "%s is secret: put it in the Secret that secretName names" $name) }}
  {{- end }}
  - { name: {{ $name | quote }}, value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }} }
  {{- end }}
  {{- if $values.caSecretName }}
  - { name: LAUREL_TLS_CA_FILE, value: /etc/laurel/ca.crt }
  {{- end }}
  {{- if $values.extraCaSecretName }}
  - { name: NODE_EXTRA_CA_CERTS, value: /etc/laurel-extra/ca.crt }
  {{- end }}
volumeMounts:
  # For the repair commands, which an operator may run in any pod.
  - { name: tmp, mountPath: /tmp }
  {{- if $values.caSecretName }}
  - { name: ca, mountPath: /etc/laurel, readOnly: true }
  {{- end }}
  {{- if $values.extraCaSecretName }}
  - { name: extra-ca, mountPath: /etc/laurel-extra, readOnly: true }
  {{- end }}
{{- end }}

{{- define "laurel.volumes" -}}
volumes:
  - { name: tmp, emptyDir: {} }
{{- range $name, $secret := dict "ca" .root.Values.caSecretName "extra-ca" .root.Values.extraCaSecretName }}
{{- if $secret }}
  - name: {{ $name }}
    secret:
      secretName: {{ $secret | quote }}
      items: [{ key: ca.crt, path: ca.crt }]
{{- end }}
{{- end }}
{{- end }}

{{/* The start of a Deployment's spec. A new copy is ready before an old one stops. */}}
{{- define "laurel.rollout" -}}
{{- if not .spec.maxReplicas -}}
replicas: {{ .spec.replicas }}
{{ end -}}
strategy:
  rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
selector:
  matchLabels: {{- include "laurel.selector" . | nindent 4 }}
{{- end }}

{{- define "laurel.servingPod" -}}
{{ include "laurel.pod" . }}
# The pause below, and then up to 20 s to finish the work in hand.
terminationGracePeriodSeconds: 30
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "laurel.selector" . | nindent 8 }}
{{- end }}

{{- define "laurel.servingContainer" -}}
ports:
  - { name: http, containerPort: 8080 }
livenessProbe:
  httpGet: { path: /healthz, port: http }
  timeoutSeconds: 5
  failureThreshold: 6
lifecycle:
  # Connections keep arriving until every node has heard that the pod is leaving.
  preStop:
    exec: { command: [sleep, "5"] }
{{- end }}

# This folder is the Helm chart, so that it shares nginx.conf, the alerts and the dashboard with Compose.
apiVersion: v2
name: laurel
description: Laurel's five services behind nginx, on stores that you provide
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.25.0-0"

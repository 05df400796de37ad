apiVersion: v1
kind: Namespace
metadata:
  name: launchgate
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
# Launchgate needs nothing from the cluster's API, and the MCP servers that it starts must get nothing.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: launchgate
automountServiceAccountToken: false

# docs/deploy.md says what to change first. The Secret is not here: see secret.example.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: launchgate

resources:
  - namespace.yaml
  - api.yaml
  - worker.yaml

images:
  - name: launchgate
    newName: registry.example.com/launchgate
    newTag: 0.1.0

# Their names end in a hash of their content, so a change restarts the pods.
configMapGenerator:
  - name: launchgate-config
    files:
      - launchgate.yaml
  - name: launchgate-env
    literals:
      - TEMPORAL_ADDRESS=temporal-frontend.temporal:7233
      - TEMPORAL_NAMESPACE=default

# Every key becomes a variable of every container. Launchgate does not start with these empty values.
apiVersion: v1
kind: Secret
metadata:
  name: launchgate
  namespace: launchgate
stringData:
  # postgres://launchgate:PASSWORD@HOST:5432/launchgate?sslmode=verify-full
  DATABASE_URL: ''
  # Each from `openssl rand -hex 32`. Stored secrets cannot be read without the secret key: keep a copy.
  LAUNCHGATE_ADMIN_KEY: ''
  LAUNCHGATE_SECRET_KEY: ''
  # Only for Temporal Cloud.
  TEMPORAL_API_KEY: ''

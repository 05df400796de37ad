id: credential_rotation
title: Rotate credentials
description: Replaces a service's key, password or token, and retires the old one after a grace period.
keywords: [rotate, rotation, credentials, secret, api key, leaked]
examples:
  - Rotate the API key for shop in production
  - Replace a leaked database password
  - Rotate a service's credentials with 24 hours of grace

modules:
  - id: rotate
    title: Rotation
    questions:
      - { id: service_name, prompt: Which service?, extract: { cues: [for, of, service], quoted: true } }
      - id: credential_type
        prompt: Which credential?
        type: select
        options:
          [
            { value: api_key, label: API key },
            { value: db_password, label: Database password },
            { value: ssh_key, label: SSH key },
            { value: oauth_secret, label: OAuth secret },
          ]
      - { id: environment, prompt: Which environment?, type: select, options: [development, staging, production] }
      - {
          id: grace_hours,
          title: Grace period,
          prompt: For how many hours should the old one still work?,
          type: number,
          min: 0,
          default: 24,
          extract: { cues: [hours, h] },
        }
    steps: [{ id: record, tool: eval.record }]

  - id: restart
    title: Restart the service
    optional: true
    steps: [{ id: record, tool: eval.record }]

  - id: notification
    title: Notify the owners
    optional: true
    steps: [{ id: record, tool: eval.record }]

id: tls_certificate
title: TLS certificate
description: Issues a TLS certificate for one or more domains, and alerts before it expires.
keywords: [tls, ssl, certificate, cert, https]
examples:
  - Issue a TLS certificate for www.example.com
  - Get a Let's Encrypt certificate that renews automatically
  - We need HTTPS on a new domain

modules:
  - id: issue
    title: Certificate
    questions:
      - {
          id: domains,
          prompt: Which domains should it cover?,
          type: list,
          unique: true,
          extract: { cues: [for, domains, covering] },
        }
      - {
          id: issuer,
          prompt: Who should issue it?,
          type: select,
          options:
            [
              { value: letsencrypt, label: Let's Encrypt },
              { value: digicert, label: DigiCert },
              { value: internal, label: Internal CA },
            ],
        }
      - { id: contact_email, prompt: Who is the contact?, type: email }
      - { id: auto_renew, title: Auto-renew, prompt: Should it renew automatically?, type: boolean, default: true }
    steps: [{ id: record, tool: eval.record }]

  - id: expiry_alert
    title: Expiry alert
    optional: true
    steps: [{ id: record, tool: eval.record }]

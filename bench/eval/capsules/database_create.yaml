id: database_create
title: New database
description: Provisions an empty managed database, with nightly backups and monitoring.
keywords: [create database, new database, provision, postgres, mysql, mongodb]
examples:
  - Create a Postgres database called shop in staging
  - Provision a 50 GB MySQL instance
  - We need a new database for our service

modules:
  - id: instance
    title: Instance
    questions:
      - {
          id: database_name,
          prompt: What is the database called?,
          extract: { cues: [called, named, name], quoted: true },
        }
      - {
          id: engine,
          prompt: Which engine?,
          type: select,
          options:
            [
              { value: postgres, label: PostgreSQL },
              { value: mysql, label: MySQL },
              { value: mongodb, label: MongoDB },
            ],
        }
      - {
          id: size_gb,
          prompt: 'How much storage, in GB?',
          type: number,
          min: 1,
          default: 20,
          extract: { cues: [GB, gigabytes] },
        }
      - { id: environment, prompt: Which environment?, type: select, options: [development, staging, production] }
      - {
          id: high_availability,
          title: High availability,
          prompt: Does it need high availability?,
          type: boolean,
          default: false,
        }
    steps: [{ id: record, tool: eval.record }]

  - id: backups
    title: Nightly backups
    optional: true
    steps: [{ id: record, tool: eval.record }]

  - id: monitoring
    title: Monitoring
    optional: true
    steps: [{ id: record, tool: eval.record }]

id: database_restore
title: Database restore
description: Restores an existing database from the backup of a given day, and verifies the data.
keywords: [restore, recover, database backup, snapshot, point in time]
examples:
  - Restore the database shop from the backup of 1 March 2027
  - Recover a staging database from a snapshot
  - Roll a database back to an earlier backup

modules:
  - id: restore
    title: Restore
    questions:
      - { id: database_name, prompt: Which database?, extract: { cues: [database, db, restore], quoted: true } }
      - { id: backup_date, prompt: From which day's backup?, type: date }
      - { id: environment, prompt: Which environment?, type: select, options: [development, staging, production] }
      - { id: overwrite, title: Overwrite, prompt: Overwrite the current data?, type: boolean, default: false }
    steps: [{ id: record, tool: eval.record }]

  - id: verification
    title: Verification
    optional: true
    steps: [{ id: record, tool: eval.record }]

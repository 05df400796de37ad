id: incident_channel
title: Incident channel
description: Declares an incident, opens its chat channel and calls in the responders.
keywords: [incident, outage, war room, sev, incident channel, on-call]
examples:
  - Open an incident channel for "Shop is down", severity 1
  - Declare an incident and invite Dana and Chris
  - Start a war room for an outage

modules:
  - id: channel
    title: Channel
    questions:
      - { id: summary, prompt: 'What is wrong, in a few words?', extract: { cues: [for, about, titled], quoted: true } }
      - {
          id: severity,
          prompt: 'How severe is it, from 1 (worst) to 4?',
          type: rating,
          min: 1,
          max: 4,
          extract: { cues: [severity, sev] },
        }
      - { id: commander_email, prompt: What is the incident commander's email?, type: email }
      - {
          id: responders,
          prompt: Who should be invited?,
          type: list,
          required: false,
          extract: { cues: [invite, responders, page] },
        }
      - { id: dashboard_url, title: Dashboard, prompt: Which dashboard shows it?, type: url, required: false }
    steps: [{ id: record, tool: eval.record }]

  - id: status_page
    title: Status page update
    optional: true
    steps: [{ id: record, tool: eval.record }]

  - id: video_bridge
    title: Video bridge
    optional: true
    steps: [{ id: record, tool: eval.record }]

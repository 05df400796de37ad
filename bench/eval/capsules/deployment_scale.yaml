id: deployment_scale
title: Scale a deployment
description: Changes the number of replicas of a Kubernetes deployment, and the memory of each.
keywords: [scale, replicas, pods, deployment, kubernetes, capacity]
examples:
  - Scale shop to 6 replicas in production
  - Add more pods to a deployment
  - Scale down a staging deployment

intake_schema:
  - { id: deployment, prompt: Which deployment?, extract: { cues: [scale, deployment], quoted: true } }
  - {
      id: replicas,
      prompt: How many replicas should it have?,
      type: number,
      min: 0,
      max: 500,
      extract: { cues: [replicas, pods, to] },
    }
  - { id: environment, prompt: Which environment?, type: select, options: [development, staging, production] }
  - {
      id: memory_gb,
      title: Memory,
      prompt: 'How much memory for each, in GB?',
      type: number,
      required: false,
      extract: { cues: [GB, memory] },
    }

steps: [{ id: record, tool: eval.record }]

id: service_repository
title: New service repository
description: Scaffolds a git repository for a new service, with a CI pipeline and documentation.
keywords: [repository, repo, new service, scaffold, microservice, git]
examples:
  - Create a repository called shop-api in Go for team Atlas
  - Scaffold a new Python microservice
  - Start a private repo from a template

modules:
  - id: scaffold
    title: Scaffold
    questions:
      - {
          id: repository_name,
          prompt: What is the repository called?,
          extract: { cues: [called, named, repo, repository], quoted: true },
        }
      - {
          id: language,
          prompt: Which language?,
          type: select,
          options: [{ value: typescript, label: TypeScript }, python, go, java, rust],
        }
      - { id: team, prompt: Which team owns it?, extract: { cues: [team, owned by, owner] } }
      - { id: private, title: Private, prompt: Should it be private?, type: boolean, default: true }
      - { id: template_url, title: Template, prompt: Which template should it start from?, type: url, required: false }
    steps: [{ id: record, tool: eval.record }]

  - id: ci
    title: CI pipeline
    optional: true
    steps: [{ id: record, tool: eval.record }]

  - id: docs
    title: Documentation
    optional: true
    steps: [{ id: record, tool: eval.record }]

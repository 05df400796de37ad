results:
  model.describe: { name: my-model }
  documents.list: { sources: '${{ args.sources }}' }
  documents.read: { documents: [{ source: notes.md, text: 'A heat pump costs 12,000 euros.' }], unread: [] }
  research.rank_passages:
    topics:
      - { question: 'What do they cost?', passages: [{ source: notes.md, text: 'A heat pump costs 12,000 euros.' }] }
      - { question: 'How loud are they?', passages: [] }
  agents.researcher: { reply: { claims: [&claim { claim: They are dear., quotation: 'costs 12,000 euros' }] } }
  research.check_claims: { findings: [{ id: Q1, evidence: [{ id: '1' }] }] }
  agents.critic: { reply: { objections: [], gaps: [Running costs] } }
  agents.writer: { reply: { answers: [], summary: They are dear. } }
  research.write_report: { file: report.md, quotations: { checked: 1, removed: 0 } }

tests:
  - name: a question with passages gets a researcher, and then come the critic and the writer
    prompt: &prompt Research "Heat pumps" in https://example.com/guide and notes.md. What do they cost? How loud are they?
    accept_defaults: true
    expect:
      answers: { topic: Heat pumps, sources: ['https://example.com/guide', notes.md] }
      risks: [sent to the model my-model]
      steps: { agents.researcher.0: completed, agents.researcher.1: skipped }
      calls:
        $contains:
          - { step: agents.writer, with: { material: { critique: { gaps: [Running costs] } } } }
          - { step: report.write, with: { model: my-model, claims: [[*claim], null] } }

  - name: with no model, no agent runs
    prompt: *prompt
    accept_defaults: true
    unconfigured: [model]
    expect:
      risks: [No model is configured]
      calls: [lookups.documents, reading.read, reading.rank, report.write]

  - name: the report is written though the writer fails
    prompt: *prompt
    accept_defaults: true
    replies: { agents.writer: [{ error: The model failed }] }
    expect:
      status: completed
      steps: { agents.writer: failed }
      outputs: { report: report.md }

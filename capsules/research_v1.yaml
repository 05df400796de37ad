id: research_v1
title: Research report
description: Researches questions in given documents and web pages, and writes a report whose quotations are checked.
objective: Research ${{ answers.topic }}
keywords:
  [
    research,
    literature review,
    citations,
    briefing,
    deep dive,
    lit review,
    sourced report,
    sourced summary,
    cited report,
    with sources,
    with quotes,
    with references,
    read up,
    evidence,
    fact-check,
    sourced,
    say about,
    up to speed,
    state of the art,
    desk research,
    source-backed,
    find out about,
    what is known,
    brief me,
    cite sources,
    quoted,
    write-up,
    checked quotes,
  ]
not_for:
  [
    research budget,
    research team,
    research meeting,
    research grant,
    research lab,
    research group,
    participants,
    translate,
    convert,
    upload,
    proofread,
    expense report,
    sales report,
    status report,
    price quote,
    failing,
    crash,
    a quote,
    print,
    job board,
  ]
examples:
  - Research "Heat pumps" in https://example.com/guide and notes.md. What do they cost? How loud are they?
  - Research a question in these documents, and write a report with citations
  - Find out what these sources say about a topic
  - Read these papers and PDFs, and summarise them with quotes and references
  - Write up a sourced summary of the evidence
  - What do these documents say about the subject?
  - What does the literature say on this question?
  - Go through report.pdf and notes.md, and tell me what they conclude
  - Read https://example.com/article and answer my questions, quoting the source
  - Summarise these articles and links, and cite where each claim comes from
  - Compare what the studies and whitepapers say, and write up the key points
  - Investigate a topic, and give me a written report
  - Dig into the pros and cons, and back them up with quotations
  - Look into the options using these web pages, and write it up
  - I have a pile of reading and no time, so pull out the main takeaways
  - I want to understand a subject, based on the attached material
  - Synthesise these reports into an overview with verified quotes
  - Study the documents, and extract the facts that answer this
  - According to guide.pdf, what are the rules?
  - Gather background on a market and its competitors from these URLs
  - Find out from these articles whether a claim is true
  - Digest the sources, and give me an overview that cites them
  - Compare the proposals in bids.pdf, and support it with excerpts
  - I need to know what is known about something, with sources
  - Analyse these files and links, and report what they show
  - Write a memo from the readings, with footnotes and a bibliography
  - Find out what is known about a field, and brief me
  - Put together a study of the trends, with every statement traced to a source
  - Work out which option is better from these reviews and benchmarks
  - Skim the specs and the docs at these links, and tell me the answer with proof
  - Survey the publications on a topic, and collect the arguments for and against
  - Summarise the findings of study.pdf, with direct quotes
  - 'I need to understand a subject, and here are some links: https://example.com/a https://example.com/b'
# The words of the questions may be about anything.
patterns:
  - '^(do (some )?)?research(\W*$|:| (on|into|about|the|how|what|whether|why|which)\b| ["“])'
  - '^(do |write |an? |some )*(\w+ )?(research( report)?|literature review) (on|into|about)\b'
  - '^(investigate|(look|dig) into|read up on)\b.*(https?://|\b(source[sd]|report|summary|write (it )?up)\b)'

risks:
  - when: lookups.model == null
    text: No model is configured (llm), so the report holds ranked extracts from the sources, and no conclusions.
  - when: answers.use_model
    text: Passages of the sources are sent to the model ${{ lookups.model }}.

modules:
  - id: reading
    title: Sources and questions
    questions:
      - id: topic
        title: Topic
        prompt: What is the research about?
        max: 300
        extract:
          pattern: '(?i)(?:\bresearch(?: request[\w ]*| report needed)?:|(?:^|, |\b(?:please|you|to|now) )(?:res\w{2,4}ch(?:(?: report| needed)?(?: on| into| about))?|investigate|(?:look|dig) into|read up on)|\b(?:res\w{3,4}ch(?: done)?|report|review|briefing|dive|digging|study|known|speed|write-?up|summary|evidence) (?:on|into|about|regarding)|\breport with [\w ]{1,30}? (?:on|about)|\bsays? (?:about|on)|\b(?:topic|subject)(?::| is| -)?|\breview:) (?:what [^.?]{1,60}? says? (?:about|on) )?(?:the (?:topic of |following: )?|["“])?([^"“”\s]+?(?: [^"“”\s]+?)*?)(?:["”]|,? (?:from|in|with|across) (?:\s|\S+[./]\w|(?:these|this|the attached|the following|(?:the|our) (?:\w+ )?(?:file|source|doc|document|link|pdf|paper)s?)\b)| by \w+(?:day|row)\b| for (?:the|our|my) (?:board|team|boss|\w+ meeting)\b|,? and (?:write|give|tell|report|summari[sz]e|cite|quote|answer|\w+ (?:an?|me|us|it|them))\b|,? (?:please|pls|without|using|based on|for (?:me|us))\b|[.,;:?!]\s|\n|\s\s| [-–—(]|[.?]?$)'
      - id: sources
        title: Sources
        prompt: Which documents and addresses should be read?
        help: Web addresses, and files or folders in the folders that the operator allows. One on each line.
        type: list
        unique: true
        min: 1
        max: 50
        extract:
          {
            pattern: '(?i)https?://[^\s"''<>]*[^\s"''<>.,;:!?)]|[\pL\pN_./~-]+\.(?:md|markdown|txt|rst|csv|html?|pdf)\b|\B[~.]?/[\w./-]*\w',
          }
      - id: questions
        title: Questions
        prompt: Which questions should the report answer?
        help: One on each line. Each gets a researcher of its own.
        type: list
        unique: true
        min: 1
        max: 8
        default: ['${{ answers.topic }}']
        extract:
          pattern: '(?:^|[.:?!"]\s|\n|\s\s|\s["“]|(?i:question)s? - )\s*((?i:what|which|who|when|where|why|how|is|are|do|does|did|should|will|has|can (?:it|they|an?|the|\w{3,}s))\b(?:[^.:?!"\n]|\.\S)*\?)(?:["”\s]|$)'
      - id: use_model
        title: Model
        prompt: Should the model read the sources and write the report?
        help: If not, the report holds ranked extracts.
        type: boolean
        default: true
        when: lookups.model != null
    lookups:
      model: { tool: model.describe, value: result.name, otherwise: null }
      documents: { tool: documents.list, with: { sources: '${{ answers.sources }}' }, value: result.sources }
    steps:
      - id: read
        title: Read the sources
        tool: documents.read
        timeout: 10m
        with: { sources: '${{ lookups.documents }}' }

      - id: rank
        title: Find passages for each question
        tool: research.rank_passages
        with: { documents: '${{ steps.read.documents }}', questions: '${{ answers.questions }}' }
    outputs:
      documents: ${{ steps.read.documents }}
      unread: ${{ steps.read.unread }}
      topics: ${{ steps.rank.topics }}

  - id: agents
    title: Researchers, critic and writer
    depends_on: [reading]
    when: answers.use_model
    steps:
      - id: researcher
        title: 'Research: ${{ item }}'
        tool: model.ask
        for_each: answers.questions
        when: modules.reading.topics.exists(topic, topic.question == item && size(topic.passages) > 0)
        on_failure: continue
        with:
          instructions: >-
            You are a researcher. Answer the question from the passages alone, as at most four claims. Support each claim
            with one quotation of a sentence or two, copied from one passage exactly, with nothing left out. Where the
            passages disagree, give a claim for each side. If they do not answer the question, give no claims.
          material: ${{ modules.reading.topics.filter(topic, topic.question == item)[0] }}
          reply:
            claims: [{ claim: One sentence in your own words, quotation: The exact words of a passage }]

      - id: check
        title: Check the researchers' quotations
        tool: research.check_claims
        with:
          documents: ${{ modules.reading.documents }}
          topics: ${{ modules.reading.topics }}
          claims: &claims '${{ steps.researcher.map(each, each == null ? null : each.reply.claims) }}'

      - id: critic
        title: Criticise the findings
        tool: model.ask
        when: &has_evidence steps.check.findings.exists(finding, size(finding.evidence) > 0)
        on_failure: continue
        with:
          instructions: >-
            You are a critic. Each piece of evidence has a claim and the quotation that it rests on. Object to a claim
            that says more than its quotation, that another contradicts, or that does not answer its question. Leave a
            sound claim alone. Then name what the questions ask and the evidence leaves open.
          material: { topic: '${{ answers.topic }}', findings: '${{ steps.check.findings }}' }
          reply:
            objections: [{ evidence_id: The id of the evidence, objection: One sentence }]
            gaps: [One open question]

      - id: writer
        title: Write the answers
        tool: model.ask
        when: *has_evidence
        on_failure: continue
        with:
          instructions: >-
            You write a research report, in plain text and in the language of the questions. Answer each question that
            has evidence in one paragraph, from that evidence alone, and heed the critic. Cite evidence by its id, as
            [2]. Use quotation marks only around exact words of a quotation. Then sum up in a few sentences.
          material:
            topic: ${{ answers.topic }}
            findings: ${{ steps.check.findings }}
            critique: &critique '${{ steps.critic == null ? null : steps.critic.reply }}'
          reply:
            answers: [{ question_id: The id of the question, answer: One paragraph }]
            summary: A few sentences
    outputs:
      model: ${{ lookups.model }}
      claims: *claims
      critique: *critique
      draft: '${{ steps.writer == null ? null : steps.writer.reply }}'

  - id: report
    title: Report
    depends_on: [reading, agents]
    steps:
      - id: write
        title: Check every quotation, and write the report
        tool: research.write_report
        with:
          file: report
          title: ${{ answers.topic }}
          model: ${{ modules.agents.model }}
          documents: ${{ modules.reading.documents }}
          unread: ${{ modules.reading.unread }}
          topics: ${{ modules.reading.topics }}
          claims: ${{ modules.agents.claims }}
          critique: ${{ modules.agents.critique }}
          draft: ${{ modules.agents.draft }}
    outputs:
      file: ${{ steps.write.file }}
      quotations: ${{ steps.write.quotations }}

outputs:
  report: ${{ modules.report.file }}
  quotations: ${{ modules.report.quotations }}
  not_read: ${{ modules.reading.unread }}

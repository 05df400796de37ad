id: change_plan_v1
title: Change plan
description: Applies a Markdown plan of diffs and prose to a git repository, and merges it once its commit is confirmed.
objective: Apply a change plan to ${{ answers.repo_path }}
keywords: [change plan, patch, diff]
examples:
  - Apply a change plan to /srv/repos/shop
  - Apply this patch to my repository
  - Commit and merge the changes in this Markdown plan
patterns:
  - '^(please )?(apply|run) (a|this|my) change plan\b'

intake_schema:
  - id: repo_path
    title: Repository
    prompt: Which repository?
    help: Its path, or its name in one of the folders of `repositories`.
    max: 4096
    remember: session
    # Only in the first line: a diff below it names /dev/null.
    extract:
      pattern: '^[^\n]*?[ "`]((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!])'
      name_after: [plan to, patch to, diff to, it to, this to, repository, repo, codebase]
  - id: change_plan
    title: Plan
    prompt: What is the plan?
    help: Markdown. Its unified diffs are applied as they are, and its prose by the coding agent.
    type: long_text
    max: 500000
    extract:
      after: '(?i)[^\n]*\b(change plan|patch|diff)( to \S+)?[:.]? *\r?\n'
      pattern: '(?i)\bchange plan:? "([^"]+)"'

lookups:
  change:
    tool: change.inspect_plan
    with: { repo_path: '${{ answers.repo_path }}', change_plan: '${{ answers.change_plan }}' }

risks:
  - when: lookups.change.prose_items > 0 && !lookups.change.has_agent
    text: No coding agent is configured, so the prose of this plan will not be applied. Only diffs will.
  - when: lookups.change.prose_items > 0 && lookups.change.has_agent
    text: The coding agent will act on the prose of this plan, with the rights of Launchgate's worker.
  - when: size(lookups.change.checks) > 0
    text: The checks will run the changed code, before anyone has confirmed it.
  - when: size(lookups.change.checks) == 0
    text: No checks are configured for this repository.

steps:
  - id: apply
    title: Apply the plan in a worktree, and run the checks
    tool: change.apply
    with:
      key: ${{ plan.id }}
      repo_path: ${{ lookups.change.repo_path }}
      target_branch: ${{ lookups.change.target_branch }}
      change_plan: ${{ answers.change_plan }}
    timeout: 4h
    on_failure: fail
    reconcile:
      tool: change.find_change
      with: { key: '${{ plan.id }}' }
      done_when: result.change != null
      result: ${{ result.change }}
    undo:
      tool: change.discard
      with: { change_id: '${{ result.id }}' }

  - id: review
    title: Review the commit
    confirm:
      prompt: ${{ steps.apply.verdict }} Merge ${{ steps.apply.commit }} into ${{ steps.apply.target_branch }}?
      show:
        repository: ${{ steps.apply.repo_path }}
        branch: ${{ steps.apply.branch }}
        commit: ${{ steps.apply.commit }}
        items: ${{ steps.apply.items }}
        checks: ${{ steps.apply.checks }}
        diff: ${{ steps.apply.diff }}
    on_failure: undo

  - id: merge
    title: Merge the commit
    tool: change.merge
    with: { change_id: '${{ steps.apply.id }}', commit: '${{ steps.apply.commit }}' }
    undo:
      tool: change.revert
      with: { change_id: '${{ result.id }}' }

outputs:
  change_id: ${{ steps.merge.id }}
  commit: ${{ steps.merge.commit }}
  landed_as: ${{ steps.merge.landed_as }}
  items: ${{ steps.merge.items }}
  checks: ${{ steps.merge.checks }}
  repo_path: ${{ steps.merge.repo_path }}
  reply: Merged ${{ steps.merge.commit }} into ${{ steps.merge.target_branch }}. ${{ steps.merge.verdict }}

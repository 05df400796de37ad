id: employee_onboarding_v1
title: Employee onboarding
description: Onboards a new employee into teams and repositories, with a checklist and a welcome.
objective: Onboard ${{ answers.employee_name }}
keywords:
  [
    onboarding,
    onboard,
    new hire,
    new starter,
    joiner,
    new employee,
    first day,
    induction,
    new colleague,
    new teammate,
    new team member,
    newcomer,
    new recruit,
    day one,
    first week,
    just hired,
    new person,
    new developer,
    new engineer,
    new intern,
    starts on,
    joins us,
    joining us,
    latest hire,
    new member,
    starting next week,
    starts next week,
    starts monday,
    joining the team,
    joiner process,
    just signed,
    new staff,
    come aboard,
    we hired,
    we have hired,
    we recruited,
    someone starting,
    accepted the offer,
  ]
not_for:
  [
    customer,
    client,
    vendor,
    supplier,
    partner,
    tenant,
    laptop,
    desk,
    badge,
    interview,
    job ad,
    job description,
    salary,
    payroll,
    lunch,
    party,
    gift,
    leaving,
    offboard,
    last day,
    onboarding flow,
    onboarding screen,
    onboarding survey,
    onboarding video,
    meeting,
    password,
    parking,
    participants,
    candidates,
    room,
    booking,
    orientation session,
    training,
    monitor,
    equipment,
    offer letter,
    business cards,
    swag,
    grant,
    aws,
    jira,
    new repo,
    new repository,
    until,
    office,
    salesforce,
    grafana,
    vpn,
    api key,
    database,
    rights,
    service repo,
    retiring,
    resigned,
    final day,
    access request,
    need access,
    job advert,
    mailing list,
    microservice,
  ]
examples:
  - Onboard Dana Lee, dana@example.com, who joins the Platform team on 1 March 2027
  - Set up accounts for a new hire
  - A new employee is starting next month
  - Welcome a new member who is joining the company
  - We hired an engineer, so get them set up before they start
  - Someone is joining our team on Monday, and needs an account and access
  - Dana starts with us on 1 March 2027, and reports to kim@example.com
  - The candidate signed the offer, and begins next week
  - She accepted the job, so get everything ready for her arrival
  - Set up our new intern with a login, teams and repositories
  - A contractor comes on board tomorrow, and will work with the team
  - Prepare the checklist and the welcome mail for a new developer
  - Bring a new person into the organization
  - Get a graduate, trainee or apprentice up and running
  - Add our newest member of staff to the teams and repos, and welcome him
  - A new guy is starting, and has no accounts yet
  - Provision a user for an incoming analyst, with a start date and a manager
  - Our recent hire needs to be set up
  - Somebody new arrives soon, so have their accounts ready and make them feel welcome
  - We signed a manager, so set them up
  - Our next designer is due to start, and needs the usual accounts and a plan for the first week
  - Say hello to Dana, who starts in sales in two weeks
  - Help a fresh recruit settle in, and get going from day one
  - Someone is starting tomorrow, and nothing is prepared

vars:
  # `day` counts working days after the start, from 0 to 4.
  checklist:
    - {
        day: 0,
        title: Sign in and secure your account,
        text: 'Choose your own password, and turn on two-factor login.',
      }
    - { day: 0, title: Meet your team, text: Ask who can answer your questions this week. }
    - {
        day: 1,
        title: Set up your tools,
        text: 'Follow the README of your main repository, and note what is out of date.',
      }
    - { day: 2, title: Read the handbook, text: 'Learn how work is planned, reviewed and released.' }
    - { day: 3, title: Make a first small change, text: 'Ask for a task that takes an hour, and have it reviewed.' }
    - { day: 4, title: Look back on the week with your manager, text: Agree on goals for your first month. }

risks:
  - when: lookups.recipient_allowed != null
    text: Mail cannot be undone. The welcome mail goes to ${{ answers.email }}. It holds no password.
  - when: lookups.account == 'create'
    text: The first password is the secret output first_password. Reveal it, and hand it over in person.
  - when: lookups.account == 'invite'
    text: GitHub invites the account ${{ answers.username }}. Make sure that it belongs to ${{ answers.employee_name }}.
  - when: lookups.account == 'none'
    text: The account ${{ answers.username }} is already there. It keeps its password, and an undo leaves it.
  - when: answers.checklist_repository != null
    text: ${{ answers.username }} may write to ${{ answers.checklist_repository }}. If that repository does not exist, it is made, and an undo deletes it with all that is in it.
  - when: lookups.forge == null
    text: No account, access or issues are made, because no forge is configured (mcpServers.forge). The checklist comes as a file.
  - when: lookups.mail == null
    text: No welcome mail is sent, because no mail server is configured (mcpServers.mail).

intake_schema:
  - id: employee_name
    title: Name
    prompt: What is the employee's name?
    max: 100
    extract: { cues: [onboard, hire, named, for], quoted: true }
  - id: email
    title: Email
    prompt: What is their email address?
    type: email
    # Only one that follows a name, or is announced: another may be their manager's.
    extract:
      {
        pattern: '(?:\b\d{4}, |\p{Lu}\pL+"?[,:]? [(<]?|\b(?i:e-?mail(?: address)?(?: is|:)?|onboard) )([\pL\pN._+-]+@(?:[\pL\pN-]+\.)+\pL{2,})',
      }
  - id: manager_email
    title: Manager
    prompt: What is their manager's email address?
    help: Replies to the welcome mail go there.
    type: email
    required: false
  - id: start_date
    title: Start
    prompt: When do they start?
    type: date

modules:
  - id: first_week
    title: First week
    lookups:
      forge: { tool: forge.check, otherwise: null }
      mail: { tool: mail.check, otherwise: null }
    steps:
      - id: checklist
        title: Write the checklist
        tool: documents.write_markdown
        with:
          file: first-week
          title: The first week of ${{ answers.employee_name }}
          sections:
            - heading: From ${{ date_format(answers.start_date, 'cccc, d LLLL yyyy') }}
              checklist: true
              items: >-
                ${{ vars.checklist.map(task, {'text': 'Day ' + string(int(task.day) + 1) + ': ' + task.title + '. ' + task.text}) }}
    outputs:
      file: ${{ steps.checklist.files[0] }}

  - id: access
    title: Account
    when: lookups.forge != null
    questions:
      - id: username
        title: Username
        prompt: What is their username on the forge?
        pattern: '^\w[\w.-]{0,38}$'
        # On GitHub, a guess would invite a stranger.
        default: "${{ lookups.forge.kind == 'gitea' ? slug(regex_extract(answers.email, '^[^@]{1,39}')) : null }}"
        extract: { cues: [username, login, handle] }
      - id: first_password
        type: secret
        generate: true
        when: lookups.account == 'create'
      - id: teams
        title: Teams
        prompt: Which teams do they join?
        type: list
        unique: true
        max: 20
        default: []
      - id: repositories
        title: Repositories
        prompt: Which repositories do they need, beyond those of their teams?
        type: list
        unique: true
        max: 50
        default: []
        extract:
          { cues: [repositories, repository, repos, repo, access to, access on, write on, read on, read only on] }
      - id: permission
        title: Permission
        prompt: What may they do in those repositories?
        type: select
        options: [read, write]
        default: write
        when: size(answers.repositories) > 0
    lookups:
      account:
        tool: forge.check_account
        with: { username: '${{ answers.username }}', email: '${{ answers.email }}' }
        value: result.action
      access_exists:
        tool: forge.check
        with: { teams: '${{ answers.teams }}', repositories: '${{ answers.repositories }}' }
    # What names an effect is in its item, so that an amendment to it takes the old effect back.
    steps:
      - id: account
        title: Set up the account ${{ item }}
        tool: forge.create_account
        for_each: '[answers.username]'
        with:
          username: ${{ item }}
          email: ${{ answers.email }}
          full_name: ${{ answers.employee_name }}
          password: ${{ answers.first_password }}
        undo: { tool: forge.delete_account, with: { username: '${{ item }}' } }

      - id: repository
        title: Let them ${{ item.permission }} in ${{ item.repository }}
        tool: forge.grant_access
        for_each: >-
          answers.repositories.map(name, {'repository': name, 'username': answers.username, 'permission': answers.permission})
        with: &access
          repository: ${{ item.repository }}
          username: ${{ item.username }}
          permission: ${{ item.permission }}
        undo: { tool: forge.revoke_access, with: *access }

      - id: team
        title: Add them to the team ${{ item.team }}
        tool: forge.add_team_member
        for_each: "answers.teams.map(name, {'team': name, 'username': answers.username})"
        with: &member { team: '${{ item.team }}', username: '${{ item.username }}' }
        undo: { tool: forge.remove_team_member, with: *member }
    outputs:
      url: ${{ steps.account[0].url }}

  - id: issues
    title: Checklist as issues
    depends_on: [access]
    when: lookups.forge != null
    questions:
      - id: checklist_repository
        title: Checklist
        prompt: Which repository should hold the checklist?
        help: It is made if it does not exist.
        pattern: '^\w[\w.-]{0,99}$'
        default: onboarding-${{ answers.username }}
        extract:
          {
            pattern: '(?i)\bchecklist(?: (?:should )?(?:go|goes|live|lives))?(?: in| into| repo(?:sitory)?(?: is|:)?) (?:the )?(?:repo(?:sitory)? )?([\w./-]*\w)',
          }
    steps:
      - id: repository
        title: Find or make the repository ${{ item }}
        tool: forge.create_repository
        for_each: '[answers.checklist_repository]'
        with: { repository: '${{ item }}', description: First-week checklist, if_exists: use }
        undo: { tool: forge.delete_repository, with: { repository: '${{ item }}' } }

      - id: access
        title: Let them write in ${{ item.repository }}
        tool: forge.grant_access
        for_each: "[{'repository': answers.checklist_repository, 'username': answers.username, 'permission': 'write'}]"
        with: *access
        undo: { tool: forge.revoke_access, with: *access }

      - id: issue
        title: 'Open the task: ${{ item.title }}'
        tool: forge.create_issue
        for_each: vars.checklist
        timeout: 1m
        with:
          repository: ${{ answers.checklist_repository }}
          title: &title '${{ answers.employee_name }}: ${{ item.title }}'
          text: ${{ item.text }}
          assignee: ${{ answers.username }}
          # A start on a weekend counts from Monday. Otherwise, two days more where a weekend lies between.
          due: >-
            ${{ date_add(answers.start_date, string([int(date_format(answers.start_date, 'c'))].map(weekday,
              int(item.day) + (weekday > 5 ? 8 - weekday : weekday + int(item.day) > 5 ? 2 : 0)
            )[0]) + 'd') }}
        reconcile:
          tool: forge.find_issue
          with: { repository: '${{ answers.checklist_repository }}', title: *title, since: '${{ plan.created_at }}' }
          done_when: result.issue != null
          result: result.issue
        undo:
          tool: forge.withdraw_issue
          with: { repository: '${{ answers.checklist_repository }}', number: '${{ result.number }}' }
    outputs:
      url: ${{ steps.repository[0].url }}/issues

  - id: welcome
    title: Welcome mail
    optional: true
    depends_on: [issues]
    when: lookups.mail != null
    lookups:
      recipient_allowed: { tool: mail.check, with: { to: ['${{ answers.email }}'] } }
    steps:
      - id: mail
        title: Welcome ${{ item }}
        tool: mail.send
        # One mail for each address, whatever else is amended.
        for_each: '[answers.email]'
        on_change: keep
        with:
          to: ['${{ item }}']
          reply_to: ${{ answers.manager_email }}
          subject: Welcome, ${{ answers.employee_name }}
          text: |
            Hello ${{ answers.employee_name }},

            Welcome! Your first day is ${{ date_format(answers.start_date, 'cccc, d LLLL yyyy') }}.

            ${{ lookups.forge == null ? '' : 'Sign in at ' + lookups.forge.url + ' as ' + answers.username + '. ' + {
              'create': 'You will be given your first password in person, and asked to change it.',
              'invite': 'Please accept the invitation to ' + lookups.forge.organization + '.',
              'none': 'Your password has not changed.'
            }[lookups.account] + '\n\n' }}Your first week:
            ${{ vars.checklist.map(task, '- ' + task.title).join('\n') }}
            ${{ lookups.forge == null ? '' : '\nTick these off at ' + modules.issues.url }}

outputs:
  checklist_file: ${{ modules.first_week.file }}
  account_url: ${{ modules.access.url }}
  first_password: ${{ answers.first_password }}
  checklist_url: ${{ modules.issues.url }}

id: marketing_campaign_v1
title: Marketing campaign
description: >-
  A campaign's brief, dated calendar and landing page with tagged links, its tasks in the tracker, and its announcement
  mailed to reviewers.
objective: Prepare the campaign ${{ answers.campaign_name }}
keywords:
  [
    campaign,
    marketing,
    promotion,
    advertising,
    content calendar,
    email blast,
    utm,
    promote,
    get the word out,
    spread the word,
    go-to-market,
    publicity,
    publicise,
    publicize,
    product launch,
    marketing plan,
    launch plan,
    raise awareness,
    drum up,
    buzz,
    make noise,
    social media push,
    demand generation,
    market my,
    market our,
    market the,
    marketing push,
    launch announcement,
    social campaign,
    ad campaign,
    spread the news,
    tell people,
    tell the world,
    tell customers,
    more customers,
    get noticed,
    email sequence,
    drip,
    social media plan,
    launch push,
    promotional,
    in front of,
    get people excited,
    people talking,
    promo,
  ]
not_for:
  [
    mailing list,
    unsubscribe,
    invoice,
    performance,
    metrics,
    click rate,
    roi,
    senior,
    salary,
    election,
    photographer,
    agency,
    marketing team,
    marketing meeting,
    marketing manager,
    to admin,
    press release,
    production,
    staging,
    team lead,
    slack,
    folder,
    flyer,
    tweet,
    marketing budget,
    marketing department,
    spend report,
    campaign report,
    campaign results,
    clicks,
    hire,
    incident,
    outage,
    his promotion,
    her promotion,
    job ad,
    job advert,
  ]
examples:
  - Plan a marketing campaign called "Spring Sale" on email and LinkedIn from 1 March 2027 to 31 March 2027
  - Run a promotion for our new product
  - Prepare a campaign with a brief and a content calendar
  - Nobody has heard of our product, and we want more people to know about it
  - Tell our customers about the sale on Instagram, Facebook and YouTube
  - Announce the new feature to our audience by email and on social media
  - We need more signups, leads and sales from the launch
  - Organise a push for the holiday discount across our channels
  - Plan ads and social posts to drive traffic to https://example.com/offer
  - Market our upcoming event, and sell more tickets
  - Help us reach new customers and attract an audience
  - Create some hype for the release, with a schedule of posts and tracked links
  - Boost registrations for the conference with a newsletter and paid search
  - Run a brand awareness drive aimed at small businesses
  - Plan the outreach for a seasonal offer
  - Let everyone know about the opening, with an announcement on LinkedIn
  - We launch soon, and want everyone to hear about it
  - The whole town should know that we are opening
  - Get more people to try, buy, attend or subscribe
  - Make a splash with the new collection, and get attention for it
  - Our webinar needs attendees, so invite prospects through every channel
  - Announce our news to customers, followers and subscribers
  - 'Put a plan together for launching the app: channels, dates and messaging'
  - We want eyes on the new product, and traffic to its page
  - Build momentum for the fundraiser on social networks over the next month

vars:
  channels:
    email: { title: Email, source: newsletter, medium: email }
    linkedin: { title: LinkedIn, source: linkedin, medium: social }
    instagram: { title: Instagram, source: instagram, medium: social }
    facebook: { title: Facebook, source: facebook, medium: social }
    youtube: { title: YouTube, source: youtube, medium: video }
    search: { title: Search ads, source: search, medium: cpc }

risks:
  - when: answers.reviewers != null
    text: Mail cannot be undone. The announcement goes to ${{ answers.reviewers.join(', ') }}, and an amendment that changes it sends it again.
  - when: answers.tracker_repository != null
    text: If the repository ${{ answers.tracker_repository }} does not exist, it is made, and an undo deletes it with all that is in it.
  - when: lookups.forge == null
    text: No tasks are opened in a tracker, because no forge is configured (mcpServers.forge). The calendar lists them.
  - when: lookups.mail == null
    text: The announcement is not mailed, because no mail server is configured (mcpServers.mail). The brief holds it.
  - when: answers.start_date < date_format(plan.created_at, 'yyyy-LL-dd')
    text: The campaign starts on ${{ answers.start_date }}, which is in the past.

modules:
  - id: brief
    title: Brief and calendar
    questions:
      - id: campaign_name
        title: Name
        prompt: What is the campaign called?
        max: 120
        extract: { cues: [called, named, titled], quoted: true }
      - id: message
        title: Message
        prompt: What should people be told?
        help: A few sentences. They become the landing page and the announcement.
        type: long_text
        max: 5000
        extract:
          {
            pattern: '(?is)\b(?:(?:message|saying|tell(?:s|ing)? (?:people|them))(?: is| should be| being)?:? ["“]|(?:message|saying|tell people)(?: is)?: ?\n?)([^"“”\s][^"“”]*?)(?:["”]|(?:\n|\. )[\pL ]{2,20}: |$)',
          }
      - id: target_url
        title: Link
        prompt: Which address should the campaign send people to?
        type: url
      - id: channels
        title: Channels
        prompt: On which channels?
        type: multi_select
        min: 1
        options:
          - { value: email, label: Email }
          - { value: linkedin, label: LinkedIn }
          - { value: instagram, label: Instagram }
          - { value: facebook, label: Facebook }
          - { value: youtube, label: YouTube }
          - { value: search, label: Search ads }
        default: [email, linkedin]
      - id: start_date
        title: Start
        prompt: When does it start?
        type: date
        extract: { cues: [from, starting, starts, begins, launching] }
      - id: end_date
        title: End
        prompt: When does it end?
        type: date
        default: ${{ date_add(answers.start_date, '4w') }}
        extract: { cues: [to, until, ends, through] }
      - id: audience
        title: Audience
        prompt: Which audience is it for?
        required: false
        max: 500
        extract: { cues: [aimed at, targeting, targeted at] }
      - id: goal
        title: Goal
        prompt: What should it achieve?
        help: Such as 500 sign-ups.
        required: false
        max: 500
    lookups:
      campaign:
        tool: marketing.plan_campaign
        with:
          tag: ${{ slug(answers.campaign_name) }}
          url: ${{ answers.target_url }}
          start_date: ${{ answers.start_date }}
          end_date: ${{ answers.end_date }}
          today: ${{ date_format(plan.created_at, 'yyyy-LL-dd') }}
          channels: ${{ answers.channels.map(channel, vars.channels[channel]) }}
      forge: { tool: forge.check, otherwise: null }
      mail: { tool: mail.check, otherwise: null }
    steps:
      - id: write
        title: Write the brief
        tool: documents.write_markdown
        with:
          file: brief
          title: ${{ answers.campaign_name }}
          sections:
            - { heading: Dates, text: '${{ answers.start_date }} to ${{ answers.end_date }}' }
            - { heading: Goal, text: '${{ answers.goal }}' }
            - { heading: Audience, text: '${{ answers.audience }}' }
            - { heading: Announcement, text: '${{ answers.message }}' }
            - { heading: Tagged links, items: '${{ lookups.campaign.links }}' }
            - heading: Calendar
              items: "${{ lookups.campaign.tasks.map(task, {'text': task.date + ' ' + task.title}) }}"

      - id: calendar
        title: Write the calendar
        tool: documents.write_calendar
        needs: []
        with:
          file: calendar
          title: ${{ answers.campaign_name }}
          events: >-
            ${{ lookups.campaign.tasks.map(task, {
              'date': task.date, 'title': answers.campaign_name + ': ' + task.title,
              'text': task.text, 'link': task.link
            }) }}
    outputs:
      files: ${{ steps.write.files + steps.calendar.files }}

  - id: landing_page
    title: Landing page
    optional: true
    questions:
      - id: button_text
        title: Button
        prompt: What should the page's button say?
        default: Learn more
        extract: { cues: [button should say, button says, button should read, button reads, CTA, call to action] }
        max: 60
    steps:
      - id: write
        title: Write the landing page
        tool: documents.write_page
        with:
          file: landing-page
          title: ${{ answers.campaign_name }}
          text: ${{ answers.message }}
          button: { text: '${{ answers.button_text }}', link: '${{ lookups.campaign.page_link }}' }
          note: ${{ date_format(answers.start_date, 'd LLLL yyyy') }} to ${{ date_format(answers.end_date, 'd LLLL yyyy') }}
    outputs:
      file: ${{ steps.write.files[0] }}

  - id: tasks
    title: Tasks in the tracker
    optional: true
    when: lookups.forge != null
    questions:
      - id: tracker_repository
        title: Repository
        prompt: Which repository should hold the tasks?
        help: It is made if it does not exist.
        pattern: '^\w[\w.-]{0,99}$'
        default: campaign-${{ regex_extract(slug(answers.campaign_name), '^.{1,80}') }}
        extract: { cues: [repository, repo, tasks in, tasks go in, tasks into, tasks to] }
    steps:
      - id: repository
        title: Find or make the repository ${{ item }}
        tool: forge.create_repository
        # As an item, so that an amendment to another name takes the first one back.
        for_each: '[answers.tracker_repository]'
        with: { repository: '${{ item }}', description: Campaign tasks, if_exists: use }
        undo: { tool: forge.delete_repository, with: { repository: '${{ item }}' } }

      - id: issue
        title: 'Open the task: ${{ item.title }}'
        tool: forge.create_issue
        for_each: lookups.campaign.tasks
        timeout: 1m
        with:
          repository: ${{ answers.tracker_repository }}
          title: &title '${{ answers.campaign_name }}: ${{ item.title }}'
          text: ${{ item.text }}
          link: ${{ item.link }}
          due: ${{ item.date }}
        reconcile:
          tool: forge.find_issue
          with: { repository: '${{ answers.tracker_repository }}', title: *title, since: '${{ plan.created_at }}' }
          done_when: result.issue != null
          result: result.issue
        undo:
          tool: forge.withdraw_issue
          with: { repository: '${{ answers.tracker_repository }}', number: '${{ result.number }}' }
    outputs:
      url: ${{ steps.repository[0].url }}/issues

  - id: announcement
    title: Announcement to reviewers
    optional: true
    depends_on: [brief]
    when: lookups.mail != null
    questions:
      - id: reviewers
        title: Reviewers
        prompt: Who should review the announcement?
        help: Their email addresses, separated by commas.
        type: list
        unique: true
        min: 1
        max: 50
        pattern: '^[^\s@]+@[^\s@]+$'
        extract: { pattern: '[\pL\pN_][\pL\pN._+''-]*@(?:[\pL\pN-]+\.)+\pL{2,}' }
    lookups:
      reviewers_allowed: { tool: mail.check, with: { to: '${{ answers.reviewers }}' } }
    steps:
      - id: mail
        title: Mail the announcement for review
        tool: mail.send
        with:
          to: ${{ answers.reviewers }}
          # Comments go to the requester, where people sign in by their address.
          reply_to: "${{ plan.requester.matches('^[A-Za-z0-9._+-]+@[A-Za-z0-9-]+([.][A-Za-z0-9-]+)+$') ? plan.requester : null }}"
          subject: 'For review: ${{ answers.campaign_name }}'
          text: |
            Please review this announcement. The campaign runs from ${{ answers.start_date }} to ${{ answers.end_date }}.

            ${{ answers.campaign_name }}

            ${{ answers.message }}

            The link for each channel:
            ${{ lookups.campaign.links.map(each, each.text + ': ' + each.link).join('\n') }}

            Asked for by ${{ plan.requester }}, in the plan ${{ plan.id }}.
    outputs:
      accepted: ${{ steps.mail.accepted }}
      rejected: ${{ steps.mail.rejected }}

outputs:
  files: ${{ modules.brief.files }}
  landing_page: ${{ modules.landing_page.file }}
  tasks_url: ${{ modules.tasks.url }}
  mailed_to: ${{ modules.announcement.accepted }}
  refused_by_mail_server: ${{ modules.announcement.rejected }}

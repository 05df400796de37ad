id: website_build_v1
title: Website
description: A WordPress site with a theme, pages, analytics, a git repository and a check of the live site.
objective: Launch ${{ answers.site_title }} WordPress site
keywords:
  [
    website,
    site,
    wordpress,
    landing page,
    microsite,
    homepage,
    blog,
    cms,
    home page,
    web presence,
    online presence,
    portfolio site,
    one-pager site,
    somewhere online,
    get online,
    internet page,
    on the web,
    on the internet,
    web page,
    online home,
    online portfolio,
    company page,
    findable online,
  ]
not_for:
  [
    blog post,
    blog article,
    site visit,
    site survey,
    site inspection,
    building site,
    construction site,
    site reliability,
    on site,
    logo,
    plugin,
    traffic,
    seo,
    uptime,
    outage,
    redirect,
    typo,
    password,
    banner,
    domain name,
    hosting bill,
    wiki,
    status page,
    backup,
    cookie,
    mobile app,
    offline,
    footer,
    header,
    contact form,
    ssl,
    certificate,
    redesign,
    migrate,
    hacked,
    copy for,
    text for,
    article,
    existing shop,
    jira,
    tls,
    dns,
    licence,
  ]
examples:
  - Create a WordPress campaign site called "Fall Promo", admin is web@example.com
  - Build a website for our new product
  - Set up a landing page with Google Analytics
  - Launch a company blog
  - Deploy a WordPress site on Kubernetes
  - We have no website yet, and people cannot find us online
  - Put our business on the internet, with a few simple pages
  - Get us online with a basic site that tells visitors who we are
  - Customers search for us on Google and find nothing
  - I need somewhere on the web to show my work and my contact details
  - We want a place online to publish news, articles and posts
  - Make a simple public page where visitors can read about our services and prices
  - Spin up a WordPress instance in Docker, with a theme and an admin
  - Host a small brochure site with Home, About and Contact pages
  - Install a fresh WordPress locally
  - Start a personal blog
  - Design and publish an online portfolio
  - Our club needs its own page on the web
  - Stand up an event microsite, and have it live this week
  - Can we get a new website?
  - Make a web page for a shop, a restaurant or a studio
  - People should be able to look us up and read about what we offer
  - Clients ask for my website, and I do not have one
  - I would like to have a site made for our association
  - Give our project a home on the web, with its own address

vars:
  # The least impact of an accessibility violation that fails the quality check; or "report", or "off".
  site_accessibility: critical

risks:
  - when: answers.hosting_target == 'local'
    text: A local site is reachable only from the machine that hosts it, and only while Launchgate runs there.
  - when: answers.hosting_target == 'local_docker'
    text: A site in Docker is reachable only from the machine that hosts it. Undoing the plan deletes its volumes.
  - when: lookups.cluster != null
    text: The site is served at ${{ lookups.cluster.url }} as soon as it runs. Undoing the plan deletes its volumes.
  - when: lookups.existing != null
    text: ${{ lookups.existing.limits }}
  - when: lookups.machine != null && lookups.machine.limits != null
    text: ${{ lookups.machine.limits }}
  - when: answers.analytics_id != null
    text: The analytics tag sends visitors' data to Google. The site has no consent banner.

tool_preferences:
  cms: { preferred: wordpress, alternatives: [ghost, eleventy] }

intake_schema:
  - id: hosting_target
    title: Hosting
    prompt: Where should WordPress run?
    help: A local site runs on the machine of Launchgate's worker. An operator sets up each of the others.
    type: select
    options:
      - local
      - { value: kubernetes, label: Kubernetes }
      - { value: local_docker, label: Docker }
      - { value: managed, label: Existing WordPress }
    default: local
  - id: site_title
    title: Site title
    prompt: What is the public site title?
    type: text
    max: 200
    extract: { cues: [called, named, titled], quoted: true }
  - id: admin_email
    title: Admin email
    prompt: Admin email for notifications?
    when: answers.hosting_target != 'managed'
    type: email
  - id: admin_password
    title: Admin password
    prompt: Password for the administrator?
    when: answers.hosting_target != 'managed'
    type: secret
    generate: true

modules:
  - id: wordpress_deploy
    title: WordPress Deployment
    when: answers.hosting_target == 'local'
    lookups:
      machine:
        tool: cms.check_target
        with:
          # Every step names the site so. The name says where it is, so a plan that moves its site sets it up again.
          site: &site >-
            ${{ (answers.hosting_target == 'kubernetes' ? 'kubernetes/' + answers.namespace + '/'
            : answers.hosting_target == 'managed' ? 'managed/' + answers.existing_site + '/'
            : answers.hosting_target == 'local_docker' ? 'local_docker/' : '') + plan.id }}
          theme: ${{ answers.theme }}
    provisioning_capsule: wordpress_provision_v1

  - id: kubernetes_cluster
    title: Kubernetes Cluster
    when: answers.hosting_target == 'kubernetes'
    questions:
      - id: namespace
        title: Namespace
        prompt: In which namespace?
        type: select
        options: lookups.namespaces
        default: ${{ lookups.namespaces[0] }}
        extract:
          {
            pattern: '(?i)\b(?:in namespace|, namespace|namespace:|namespace is)\s+"?([a-z0-9][a-z0-9-]*)',
            name_after: [namespace],
          }
      - id: subdomain
        title: Subdomain
        prompt: What should the first part of its address be?
        help: Lower-case letters, digits and "-".
        type: text
        max: 63
        pattern: ^[a-z0-9]([a-z0-9-]*[a-z0-9])?$
        default: ${{ slug(answers.site_title) }}
    lookups:
      namespaces:
        tool: cms.list_places
        with: { target: kubernetes }
        value: result.places
      cluster: &check_cluster
        tool: cms.check_target
        with:
          site: kubernetes/${{ answers.namespace }}/${{ plan.id }}
          theme: ${{ answers.theme }}
          subdomain: ${{ answers.subdomain }}
        timeout: 1m
    steps:
      # Again, since an approval may come days after the lookup.
      - id: check
        title: Check the cluster
        <<: *check_cluster

      - id: apply
        title: Apply WordPress and its database to ${{ answers.namespace }}
        tool: cms.deploy
        with:
          site: *site
          title: ${{ answers.site_title }}
          subdomain: ${{ answers.subdomain }}
        retry: { attempts: 2, backoff: 5s }
        undo: &uninstall
          tool: cms.uninstall
          with: { site: *site }
    outputs:
      url: ${{ steps.apply.url }}

  - id: docker_project
    title: Compose Project
    when: answers.hosting_target == 'local_docker'
    lookups:
      engine:
        tool: cms.check_target
        with: { site: *site, theme: '${{ answers.theme }}' }
    steps:
      - id: up
        title: Bring WordPress and its database up
        tool: cms.deploy
        with:
          site: *site
          title: ${{ answers.site_title }}
        timeout: 20m
        undo: *uninstall
    outputs:
      url: ${{ steps.up.url }}

  - id: container_setup
    title: WordPress in Containers
    when: answers.hosting_target in ['kubernetes', 'local_docker']
    depends_on: [kubernetes_cluster, docker_project]
    steps:
      - id: rollout
        title: Wait until the site answers
        tool: cms.deployment_status
        with:
          site: *site
          url: >-
            ${{ answers.hosting_target == 'kubernetes' ? modules.kubernetes_cluster.url : modules.docker_project.url }}
        until: { when: result.ready, every: 3s, within: 15m }
        retry: { attempts: 3, backoff: 5s }

      - id: install
        title: Give the site to its administrator
        tool: cms.install
        with:
          site: *site
          admin_email: ${{ answers.admin_email }}
          admin_password: ${{ answers.admin_password }}
        undo: *uninstall

      - id: settings
        title: Name the site ${{ answers.site_title }}
        tool: cms.update_settings
        with:
          site: *site
          title: ${{ answers.site_title }}
        undo:
          tool: cms.reset_settings
          with: { site: *site }
    outputs:
      url: ${{ steps.rollout.url }}
      admin_url: ${{ steps.rollout.url }}/wp-admin/
      admin_user: ${{ steps.install.admin_user }}

  - id: managed_section
    title: Section of an Existing WordPress
    when: answers.hosting_target == 'managed'
    questions:
      - id: existing_site
        title: Existing site
        prompt: Which WordPress should get the pages?
        type: select
        options: lookups.existing_sites
        default: ${{ lookups.existing_sites[0] }}
    lookups:
      existing_sites:
        tool: cms.list_places
        with: { target: managed }
        value: result.places
      existing:
        tool: cms.check_target
        with: { site: 'managed/${{ answers.existing_site }}/${{ plan.id }}' }
    steps:
      - id: section
        title: Publish the section ${{ answers.site_title }}
        tool: cms.add_section
        with:
          site: *site
          title: ${{ answers.site_title }}
          slug: ${{ slug(answers.site_title) }}
        undo:
          tool: cms.remove_section
          with: { site: *site }
    outputs:
      url: ${{ steps.section.url }}

  - id: wordpress_theme
    title: Theme and Pages
    depends_on: [wordpress_deploy, container_setup, managed_section]
    questions:
      - id: theme
        title: Theme
        prompt: Which theme should the site use?
        when: answers.hosting_target != 'managed'
        type: select
        options:
          - { value: twentytwentythree, label: Twenty Twenty-Three }
          - { value: twentytwentytwo, label: Twenty Twenty-Two }
          - { value: twentytwentyone, label: Twenty Twenty-One }
        default: twentytwentythree
      - id: pages
        title: Pages
        prompt: Which pages should it have, beside the home page?
        help: Separate the titles with commas. The navigation shows them in this order.
        type: list
        max: 50
        unique: true
        extract: { cues: [pages] }
        default: [About, Contact]
    steps:
      - id: theme
        title: Activate the theme
        when: answers.theme != null
        tool: cms.activate_theme
        with:
          site: *site
          theme: ${{ answers.theme }}
        undo:
          tool: cms.reset_theme
          with: { site: *site }

      - id: page
        title: Publish the page ${{ item }}
        tool: cms.create_page
        needs: []
        for_each: answers.pages
        with:
          site: *site
          title: ${{ item }}
        undo:
          tool: cms.remove_page
          with: { site: *site, title: '${{ item }}' }

      - id: navigation
        title: Order the navigation
        tool: cms.order_navigation
        with:
          site: *site
          pages: ${{ answers.pages }}
        undo:
          tool: cms.reset_navigation
          with: { site: *site }
    # This module is in every plan, so it passes on what the one that made the site gave.
    outputs:
      url: >-
        ${{ answers.hosting_target == 'local' ? modules.wordpress_deploy.url
        : answers.hosting_target == 'managed' ? modules.managed_section.url : modules.container_setup.url }}
      admin_url: >-
        ${{ answers.hosting_target == 'local' ? modules.wordpress_deploy.admin_url : modules.container_setup.admin_url }}
      admin_user: >-
        ${{ answers.hosting_target == 'local' ? modules.wordpress_deploy.admin_user : modules.container_setup.admin_user }}

  - id: analytics
    title: Analytics
    when: answers.hosting_target != 'managed'
    depends_on: [wordpress_deploy, container_setup]
    questions:
      - id: analytics_id
        title: Analytics id
        prompt: What is the Google Analytics measurement id, if the site has one?
        help: It looks like G-AB12CD34EF.
        type: text
        required: false
        pattern: ^G-[A-Z0-9]{4,20}$
        extract: { pattern: '\bG-[A-Z0-9]{4,20}\b' }
    steps:
      - id: tag
        title: Add the analytics tag
        when: answers.analytics_id != null
        tool: cms.set_analytics
        with:
          site: *site
          measurement_id: ${{ answers.analytics_id }}
        undo:
          tool: cms.remove_analytics
          with: { site: *site }

  - id: repository
    title: Git Repository
    optional: true
    questions:
      - id: push_repository
        title: Push the repository
        prompt: Push the repository to Gitea or GitHub?
        type: boolean
        default: false
        ask: false
        extract:
          {
            cues:
              [push it, push the code, push the repo, push to Gitea, push to GitHub, pushed to Gitea, pushed to GitHub],
          }
    steps:
      - id: project
        title: Write out the theme and the deployment files
        tool: cms.project_files
        with:
          site: *site
          title: ${{ answers.site_title }}
          theme: ${{ answers.theme }}
          subdomain: ${{ answers.subdomain }}

      - id: scaffold
        title: Commit the site's files to a repository
        tool: git.scaffold
        with:
          repository: ${{ plan.id }}
          message: Describe the site as planned
          files:
            - path: README.md
              content: |
                # ${{ slug(answers.site_title) }}

                A website, made by the Launchgate plan `${{ plan.id }}`. This repository holds no secret.

                `site.json` holds its title, theme, pages and analytics id. If the site has a theme and deployment files
                of its own, they are in `theme/` and `deploy/`. To change them, amend the plan: Launchgate then commits
                its files anew, and leaves every other file alone.
            - path: site.json
              json:
                title: ${{ answers.site_title }}
                hosting_target: ${{ answers.hosting_target }}
                theme: ${{ answers.theme }}
                pages: ${{ answers.pages }}
                analytics_id: ${{ answers.analytics_id }}
            - ${{ steps.project.files }}
        undo:
          tool: git.delete_repository
          with: { repository: '${{ plan.id }}' }
    outputs:
      path: ${{ steps.scaffold.path }}
      commit: ${{ steps.scaffold.commit }}

  - id: remote
    title: Remote on the Forge
    optional: true
    when: answers.push_repository == true
    depends_on: [repository]
    questions:
      - id: remote_name
        title: Remote name
        prompt: What should the repository be called on Gitea or GitHub?
        type: text
        pattern: ^\w[\w.-]{0,99}$
        default: ${{ slug(answers.site_title) }}
        extract:
          {
            pattern: '(?i)(?:\bpush\w*\b[^.;]{0,60}?\b(?:as|under the name)|\b(?:repo(?:sitory)?|remote) (?:(?:should be )?(?:called|named)|name(?::| is)?))\s+"?(\w[\w.-]*\w)',
          }
    lookups:
      forge:
        tool: forge.check
        with: { new_repository: '${{ answers.remote_name }}' }
    steps:
      - id: create
        title: Make the private repository ${{ answers.remote_name }}
        tool: forge.create_repository
        with:
          repository: ${{ answers.remote_name }}
          description: ${{ answers.site_title }}
        undo: &delete_remote
          tool: forge.delete_repository
          with: { repository: '${{ answers.remote_name }}' }

      - id: push
        title: Push the site's files
        tool: forge.push
        with:
          repository: ${{ answers.remote_name }}
          from: ${{ plan.id }}
          commit: ${{ modules.repository.commit }}
        undo: *delete_remote
    outputs:
      url: ${{ steps.create.url }}

  - id: qa
    title: Quality Check
    optional: true
    depends_on: [wordpress_theme, analytics]
    lookups:
      may_fetch:
        when: lookups.cluster != null || lookups.existing != null
        tool: qa.check_address
        with:
          url: '${{ lookups.cluster != null ? lookups.cluster.url : lookups.existing.url }}'
    steps:
      - id: check
        title: Check the live site
        tool: qa.check_site
        with:
          site: *site
          url: ${{ modules.wordpress_theme.url }}
          title: ${{ answers.site_title }}
          theme: ${{ answers.theme }}
          pages: ${{ answers.pages }}
          analytics_id: ${{ answers.analytics_id }}
          # The theme of an existing WordPress is not the plan's to mend.
          accessibility: >-
            ${{ answers.hosting_target == 'managed' && vars.site_accessibility != 'off' ? 'report' : vars.site_accessibility }}
        retry: { attempts: 2, backoff: 2s }

outputs:
  site_url: ${{ modules.wordpress_theme.url }}
  admin_url: ${{ modules.wordpress_theme.admin_url }}
  admin_user: ${{ modules.wordpress_theme.admin_user }}
  admin_password: ${{ answers.admin_password }}
  repository_path: ${{ modules.repository.path }}
  repository_url: ${{ modules.remote.url }}

results:
  lookups.machine: { found: WordPress, limits: null, url: null }
  lookups.engine: { found: Docker, limits: null, url: null }
  lookups.namespaces: { places: [web, staging] }
  lookups.cluster: { found: Kubernetes, limits: null, url: 'https://${{ args.subdomain }}.example.com' }
  lookups.existing_sites: { places: [blog] }
  lookups.existing: { found: WordPress, limits: Its REST API cannot switch themes., url: 'https://blog.example.com' }
  wordpress_deploy.install:
    { url: 'http://127.0.0.1:20001', admin_url: 'http://127.0.0.1:20001/wp-admin/', admin_user: admin }
  kubernetes_cluster.apply: { url: 'https://${{ args.subdomain }}.example.com' }
  docker_project.up: { url: 'http://127.0.0.1:20002' }
  container_setup.rollout: { ready: true, url: '${{ args.url }}' }
  container_setup.install: { admin_user: admin }
  managed_section.section: { url: 'https://blog.example.com/${{ args.slug }}/' }
  repository.project: { files: [{ path: theme/style.css, content: '' }] }
  repository.scaffold: { path: /data/repositories/site, commit: abababababababababababababababababababab }
  remote.create: { url: 'https://git.example.com/acme/${{ args.repository }}' }

tests:
  - name: asks only about the site itself
    prompt: &local Create a WordPress campaign site called "Fall Promo", admin is web@example.com
    answers: { hosting_target: local }
    expect:
      questions: [theme, pages, analytics_id]

  - name: makes a local site, and deletes it when undone
    prompt: *local
    answers: { pages: [Offers], analytics_id: G-TEST123456 }
    accept_defaults: true
    undo: true
    expect:
      calls:
        $contains:
          - { tool: wordpress.create_page, with: { title: Offers } }
          - { tool: qa.check_site, with: { url: 'http://127.0.0.1:20001', analytics_id: G-TEST123456 } }
      undo_calls: { $contains: [{ tool: wordpress.uninstall }, { tool: git.delete_repository }] }

  - name: checks the cluster, applies, and sets the site up only once it is ready
    prompt: &cluster Deploy a WordPress site called "Fall Promo" on Kubernetes in the namespace staging, admin is web@example.com
    accept_defaults: true
    modules:
      [
        wordpress_deploy,
        kubernetes_cluster,
        docker_project,
        container_setup,
        managed_section,
        wordpress_theme,
        analytics,
      ]
    answers: { pages: [] }
    replies:
      container_setup.rollout: [{ result: { ready: false } }]
    expect:
      risks: { $contains: ['served at https://fall-promo.example.com'] }
      calls:
        - lookups.namespaces
        - lookups.cluster
        - kubernetes_cluster.check
        - { step: kubernetes_cluster.apply, with: { site: { $contains: kubernetes/staging/ } } }
        - { step: container_setup.rollout, times: 2 }
        - container_setup.install
        - container_setup.settings
        - wordpress_theme.theme
        - wordpress_theme.navigation
      outputs: { site_url: 'https://fall-promo.example.com', admin_url: 'https://fall-promo.example.com/wp-admin/' }

  - name: cannot be approved where no cluster is set up
    prompt: *cluster
    accept_defaults: true
    replies:
      lookups.namespaces: [{ error: The hosting target kubernetes is not set up for this tenant. }]
    expect:
      problems: [kubernetes is not set up]

  - name: cannot be approved if the quality check may not fetch the site
    prompt: *cluster
    accept_defaults: true
    replies:
      lookups.may_fetch: [{ error: it is a private or reserved address }]
    expect:
      problems: [private or reserved address]

  - name: brings a Compose project up
    prompt: Build a WordPress site called "Fall Promo" in Docker, admin is web@example.com
    accept_defaults: true
    expect:
      steps: { docker_project.up: completed, container_setup.settings: completed }
      outputs: { site_url: 'http://127.0.0.1:20002' }

  - name: adds only a section and its pages to an existing WordPress
    prompt: Add a campaign site called "Fall Promo" to our existing WordPress, no git repository
    answers: { pages: [Offers] }
    accept_defaults: true
    undo: true
    expect:
      risks: [cannot switch themes]
      calls:
        - lookups.existing_sites
        - lookups.existing
        - lookups.may_fetch
        - { tool: wordpress.add_section, with: { title: Fall Promo } }
        - { tool: wordpress.create_page }
        - { tool: wordpress.order_navigation }
        - { tool: qa.check_site, with: { url: 'https://blog.example.com/fall-promo/', accessibility: report } }
      undo_calls:
        [{ tool: wordpress.reset_navigation }, { tool: wordpress.remove_page }, { tool: wordpress.remove_section }]

  - name: says what a static site lacks when it falls back to Eleventy
    prompt: *local
    accept_defaults: true
    unconfigured: [wordpress, ghost]
    results:
      lookups.machine: { found: Eleventy, limits: It has no editor., url: null }
    expect:
      risks: { $contains: ['The cms is eleventy, not wordpress', It has no editor] }
      calls: { $contains: [{ tool: eleventy.install }] }

  - name: pushes the commit that it made, when asked to
    prompt: Build a website called "Fall Promo", admin is web@example.com, and push it to GitHub as promo-site
    accept_defaults: true
    expect:
      calls:
        {
          $contains:
            [{ tool: forge.push, with: { repository: promo-site, commit: abababababababababababababababababababab } }],
        }
      outputs: { repository_url: 'https://git.example.com/acme/promo-site' }

name: dynamic-files
infra:
  provider: dynamic
  config:
    title: ${SITE_TITLE:-Hello}
    pages: [about, contact]

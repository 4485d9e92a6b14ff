name: dynamic-command
infra:
  provider: dynamic
  config:
    release: ${RELEASE:-1.0}

name: dynamic-website
infra:
  provider: dynamic
  config:
    account: ${AZURE_STORAGE_ACCOUNT}

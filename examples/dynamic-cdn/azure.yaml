name: dynamic-cdn
infra:
  provider: dynamic
  config:
    endpointId: ${CDN_ENDPOINT_ID}
    hostName: ${SITE_HOST_NAME}

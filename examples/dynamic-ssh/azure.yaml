name: dynamic-ssh
infra:
  provider: dynamic
  config:
    host: ${SSH_HOST}
    port: ${SSH_PORT:-22}
    user: ${SSH_USER}
    folder: ${APP_FOLDER:-greeter}

# The demo provider keeps these files under .azure/<environment>/demo/.
# Change one, then run "purvey provision --preview" to see the difference.
name: demo
infra:
  provider: demo
  config:
    files:
      hello.txt: Hello from ${AZURE_ENV_NAME}!
      config/app.json: '{ "greeting": "${GREETING:-hello}" }'

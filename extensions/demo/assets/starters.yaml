version: 1
providers:
  demo:
    config:
      files:
        hello.txt: Hello from ${AZURE_ENV_NAME}!

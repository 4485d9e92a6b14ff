version: 1
providers:
  dynamic:
    files: starter
    types: ["@purvey/dynamic"]
    config:
      prefix: app

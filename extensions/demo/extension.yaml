id: purvey.demo
version: 0.1.0
displayName: Purvey demo
description: A provider that keeps text files in the environment's folder.
capabilities:
  - provisioning-provider
providers:
  - name: demo
    type: provisioning-provider
    description: Keeps the files of infra.config.files under .azure/<environment>/demo.

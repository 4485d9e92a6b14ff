id: purvey.scripts
version: 0.1.0
displayName: Scripts
description: A provider that provisions and destroys by running Bash and PowerShell scripts.
capabilities:
  - provisioning-provider
providers:
  - name: scripts
    type: provisioning-provider
    description: Runs the scripts of infra.config.provision and infra.config.destroy.

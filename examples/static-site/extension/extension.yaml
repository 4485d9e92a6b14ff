id: example.static-site
version: 1.0.0
displayName: Static site
description: Serves a folder on loopback
capabilities: [provisioning-provider, service-target-provider, validation-provider, lifecycle-events]
providers:
  - { name: web-server, type: provisioning-provider }
  - { name: static-site, type: service-target }

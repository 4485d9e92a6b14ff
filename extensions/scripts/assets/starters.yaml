version: 1
providers:
  scripts:
    files: starter
    config:
      provision:
        - run: "{{path}}/provision.sh"
          windows: { run: "{{path}}/provision.ps1" }
      destroy:
        - run: "{{path}}/destroy.sh"
          windows: { run: "{{path}}/destroy.ps1" }

name: static-site

infra:
  layers:
    - name: server
      path: .
      provider: web-server
    - name: notes
      path: .
      provider: demo
      dependsOn: [server]
      config:
        files:
          where.txt: The site is at ${SITE_URL}

services:
  web:
    project: site
    host: static-site
    env:
      GREETING: ${GREETING}

hooks:
  postprovision:
    run: purvey env set GREETING "Hello from $AZURE_ENV_NAME"
    windows:
      run: purvey env set GREETING "Hello from $env:AZURE_ENV_NAME"
  postup:
    run: hooks/announce.ts

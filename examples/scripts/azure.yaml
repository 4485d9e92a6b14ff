# Run "purvey provision" here, then "purvey down". It needs bash, and makes only files in .azure/.
name: scripts
infra:
  provider: scripts
  config:
    provision:
      - name: Store
        run: scripts/create-store.sh
        env:
          STORE_NAME: "notes-${AZURE_ENV_NAME}"
      - name: First note
        run: scripts/add-note.sh
        timeout: 60
        env:
          NOTE: "${GREETING:-Hello}"
    destroy:
      - name: Remove the store
        run: scripts/remove-store.sh

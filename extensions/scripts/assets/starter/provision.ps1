# Runs in this folder, with the environment's values as variables. Keep it safe to run again.
$ErrorActionPreference = 'Stop'

Write-Output "Provisioning $env:AZURE_ENV_NAME"

# What is written here is saved in the environment. Keep the file out of git.
@{ GREETING = @{ value = "Hello from $env:AZURE_ENV_NAME" } } | ConvertTo-Json | Set-Content outputs.json

# Undoes provision.ps1.
$ErrorActionPreference = 'Stop'

Write-Output "Destroying $env:AZURE_ENV_NAME"
if (Test-Path outputs.json) { Remove-Item outputs.json }

#!/usr/bin/env bash
# Runs in this folder, with the environment's values as variables. Keep it safe to run again.
set -euo pipefail

echo "Provisioning $AZURE_ENV_NAME"

# What is written here is saved in the environment. Keep the file out of git.
cat >outputs.json <<EOF
{ "GREETING": { "value": "Hello from $AZURE_ENV_NAME" } }
EOF

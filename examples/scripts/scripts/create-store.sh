#!/usr/bin/env bash
set -euo pipefail

# A script runs in its own folder.
store=".azure/$AZURE_ENV_NAME/$STORE_NAME"
mkdir -p "../$store"
echo "The store is $store"

printf '{"STORE_DIR": {"type": "string", "value": "%s"}}\n' "$store" >outputs.json

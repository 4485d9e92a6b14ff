#!/usr/bin/env bash
# Undoes provision.sh.
set -euo pipefail

echo "Destroying $AZURE_ENV_NAME"
rm -f outputs.json

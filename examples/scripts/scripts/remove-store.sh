#!/usr/bin/env bash
set -euo pipefail

# The outputs of provision are here too, unless it never ran.
[[ -n ${STORE_DIR:-} ]] || exit 0
rm -rf "../$STORE_DIR"
echo "Removed $STORE_DIR"

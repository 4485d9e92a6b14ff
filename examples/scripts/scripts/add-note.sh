#!/usr/bin/env bash
set -euo pipefail

# STORE_DIR is an output of the script before.
printf '%s\n' "$NOTE" >"../$STORE_DIR/first.txt"
echo "Wrote first.txt"

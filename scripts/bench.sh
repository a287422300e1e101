#!/usr/bin/env bash
# Measures gridmill beside its peers. `scripts/bench.sh --help` lists the sections and options.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
exec python3 -B "$root/scripts/bench/main.py" "$@"

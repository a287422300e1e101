#!/usr/bin/env bash
# Loads gridmill's files in pandas, pyarrow, DuckDB and Hugging Face datasets, with the snippets of
# docs/datasets.md and of the cards. The clients, and gridmill's own package, are installed into a
# virtual environment.
#
#   GRIDMILL   the binary to check (default: a release build, made now)
#   VENV       where the environment lives (default: target/clients)
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
venv=${VENV:-$root/target/clients}

if [[ -z ${GRIDMILL:-} ]]; then
    cargo build --release --manifest-path "$root/Cargo.toml"
    GRIDMILL=$root/target/release/gridmill
fi
[[ -x $venv/bin/python ]] || python3 -m venv "$venv"
"$venv/bin/python" -m pip install --quiet pandas pyarrow duckdb datasets zstandard "$root/python"
exec "$venv/bin/python" "$root/scripts/check-clients.py" "$GRIDMILL" "$root/docs/datasets.md"

#!/usr/bin/env bash
# Installs the last commit as a user would, and runs every command from an unrelated folder.
#
#   scripts/test-install.sh [git] [package]    from a git URL, from `cargo package`
#   scripts/test-install.sh [wheel] [pip-git]  the Python package, from a wheel, from a git URL
#   scripts/test-install.sh PROGRAM            only run the commands, with this gridmill
#
# By default it tries all four. Each is a whole release build, whose sources are deleted before it runs.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "error: $*" >&2
    exit 1
}

install_from_git() {
    # A home of its own keeps cargo's checkout where it can be deleted. It shares the user's
    # settings and downloaded crates.
    local home=$scratch/sources/home shared
    mkdir "$home"
    for shared in "${CARGO_HOME:-$HOME/.cargo}"/{config.toml,config,registry}; do
        if [[ -e $shared ]]; then ln -s "$shared" "$home"; fi
    done
    CARGO_HOME=$home cargo install --locked --root "$1" --git "file://$scratch/sources/gridmill" gridmill
}

install_from_package() {
    local packed=$scratch/sources/target/package
    cargo package --locked --no-verify --target-dir "$scratch/sources/target" \
        --manifest-path "$scratch/sources/gridmill/Cargo.toml"
    mkdir "$packed/unpacked" "$packed/core"
    tar -xzf "$packed"/gridmill-[0-9]*.crate -C "$packed/unpacked" --strip-components 1
    tar -xzf "$packed"/gridmill-core-*.crate -C "$packed/core" --strip-components 1
    [[ ! -e $packed/unpacked/benches/sudoku-crate ]] || fail "the package holds the AGPL peer's driver"
    [[ -f $packed/unpacked/docs/licenses/OFL-1.1.txt ]] || fail "the package lacks the font's licence"
    # The core's own package stands in for its published copy.
    cargo install --locked --root "$1" --path "$packed/unpacked" \
        --config "patch.crates-io.gridmill-core.path='$packed/core'"
}

# Checks that the package in the environment $1 came with the licences of the checkout $2.
expect_licences() {
    local licence
    for licence in "$2"/LICENSE "$2"/docs/licenses/*; do
        licence=${licence#"$2"/}
        cmp "$2/$licence" "$1"/lib/python*/site-packages/gridmill-*.dist-info/licenses/"${licence#docs/}" ||
            fail "the Python package lacks $licence"
    done
}

# Installs the Python package in a new environment, and runs the README's example there.
try_python() {
    local python=$scratch/$1/bin/python sources=$scratch/sources
    python3 -m venv "$scratch/$1"
    if [[ $1 == wheel ]]; then
        "$python" -m pip wheel --quiet --no-deps --wheel-dir "$sources" "$sources/gridmill/python"
        "$python" -m pip install --quiet "$sources"/gridmill-*.whl
    else
        "$python" -m pip install --quiet "git+file://$sources/gridmill#subdirectory=python"
    fi
    expect_licences "$scratch/$1" "$sources/gridmill"
    sed -n '/^```python/,/^```$/{/^```/!p;}' "$sources/gridmill/README.md" >example.py
    rm -rf "$sources"
    "$python" example.py | tee example.txt
    expect_lines 4 example.txt
    expect_text ' ok$' example.txt
}

# Runs gridmill, and notes the command that it was given.
gridmill() {
    echo "gridmill $*" >&2
    echo "$1" >>commands-run
    "$program" "$@"
}

expect_lines() {
    (($(wc -l <"$2") == $1)) || fail "$2 does not have $1 lines"
}

expect_text() {
    grep -qa -e "$1" "$2" || fail "$2 lacks $1"
}

run_every_command() {
    cd "$(mktemp -d -p "$scratch")"
    gridmill --version
    gridmill generate --level easy:10,hard:10 --seed 1 -o puzzles.csv
    expect_lines 21 puzzles.csv
    gridmill verify puzzles.csv --grades
    gridmill solve puzzles.csv -o solved.xlsx
    gridmill rate solved.xlsx -o rated.parquet
    gridmill rate rated.parquet --columns id,puzzle,solution,clues,level,rating,technique -o rated.csv
    cmp puzzles.csv rated.csv
    gridmill dedupe puzzles.csv rated.csv -o distinct.csv
    cmp puzzles.csv distinct.csv
    gridmill explain puzzles.csv >steps.txt
    expect_text 'r[1-9]c[1-9]' steps.txt
    gridmill stats puzzles.csv >stats.txt
    expect_text hard stats.txt
    gridmill hunt --clues 19 -n 2 --seed 1 -o hunted.txt
    expect_lines 2 hunted.txt
    gridmill dataset -n 100 --split 80/10/10 --seed 1 -o dataset
    expect_lines 81 dataset/train.csv
    gridmill book puzzles.csv --per-page 1 -o book.pdf
    expect_text NotoSans book.pdf
    gridmill draw puzzles.csv -o pictures
    expect_lines 21 pictures/index.csv
    gridmill completions bash >completions.bash
    bash -n completions.bash
    gridmill man >gridmill.1
    expect_text '^\.TH' gridmill.1

    local command
    for command in $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p'); do
        [[ $command != help ]] || continue
        grep -qx "$command" commands-run || fail "this script does not run $command"
        "$program" "$command" --help >"$command.help"
        expect_text '^Examples:' "$command.help"
    done
}

(($#)) || set -- git package wheel pip-git
for way in "$@"; do
    if [[ $way == wheel || $way == pip-git ]]; then
        git clone --quiet "$root" "$scratch/sources/gridmill"
        (cd "$scratch" && try_python "$way")
        echo "$way: passed"
        continue
    elif [[ $way == git || $way == package ]]; then
        git clone --quiet "$root" "$scratch/sources/gridmill"
        (cd "$scratch" && "install_from_$way" "$scratch/$way")
        rm -rf "$scratch/sources"
        program=$scratch/$way/bin/gridmill
    else
        [[ -f $way && -x $way ]] || fail "give git, package, wheel, pip-git, or the path of a gridmill"
        program=$(realpath "$way")
    fi
    (run_every_command)
    echo "$way: passed"
done

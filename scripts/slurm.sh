#!/usr/bin/env bash
# Makes one order on a Slurm cluster: a job array of shards, then a job that joins and verifies them.
set -euo pipefail

usage() {
    cat <<'USAGE'
Usage: scripts/slurm.sh SHARDS FILE [SBATCH OPTIONS] -- GENERATE OPTIONS

  scripts/slurm.sh 64 puzzles.csv.zst --cpus-per-task=16 --time=4:00:00 -- -n 1e9 --seed 1

FILE is CSV, lines or JSON Lines, plain, .gz or .zst, in a folder that every node sees. The order
needs --seed. Shards and logs go to FILE.shards. Any task may be requeued, and the same command
takes up an order that was cancelled. It prints the ids of the array and of the joining job.
GRIDMILL names the program if it is not on the PATH.
USAGE
}

fail() {
    echo "error: $*" >&2
    exit 2
}

# The file of shard $1. It ends as FILE does, so that it has the same format.
shard_file() {
    echo "$file.shards/$1-${file##*/}"
}

# Only the first shard has a header. So the shards end to end are the whole, also when compressed.
make_shard() {
    local index=$SLURM_ARRAY_TASK_ID options=()
    ((index == 0)) || options+=(--no-header)
    exec "$gridmill" generate "$@" "${options[@]}" --shard "$index/$shards" --resume \
        -o "$(shard_file "$index")"
}

all_shards() {
    local index
    for ((index = 0; index < shards; index++)); do
        cat "$(shard_file "$index")"
    done
}

# FILE appears only once it is whole and verified.
join_shards() {
    local joined
    joined=$(shard_file joined)
    if [[ -e $file ]]; then
        all_shards | cmp -s - "$file" || fail "$file exists, and is not this order; move it away"
        return
    fi
    all_shards >"$joined"
    "$gridmill" verify "$joined"
    mv "$joined" "$file"
    echo "$file is whole and verified; $file.shards may be removed"
}

submit() {
    local sbatch_options=() script array join
    while (($# > 0)) && [[ $1 != -- ]]; do
        sbatch_options+=("$1")
        shift
    done
    (($# > 1)) || fail "give the order after --, as in: -- -n 1e9 --seed 1"
    shift
    [[ $shards =~ ^[1-9][0-9]*$ ]] || fail "the number of shards is 1 or more, not $shards"
    [[ ! -e $file ]] || fail "$file exists; move it away"
    command -v sbatch >/dev/null || fail "sbatch is not on the PATH; run this on a Slurm login node"

    # A slice so thin that it is empty has the whole request checked before any job is queued.
    mkdir -p "$file.shards"
    local check
    check=$(shard_file check)
    rm -f "$check"
    "$gridmill" generate "$@" --shard 0/18446744073709551615 --resume --quiet -o "$check"
    rm -f "$check" "$check.gridmill-resume"

    script=$(realpath "${BASH_SOURCE[0]}")
    sbatch_options=(--parsable --requeue --open-mode=append "${sbatch_options[@]}")
    array=$(sbatch --job-name=gridmill "${sbatch_options[@]}" --array="0-$((shards - 1))" \
        --output="$file.shards/%a.log" "$script" --task "$gridmill" "$shards" "$file" "$@")
    array=${array%%;*}
    join=$(sbatch --job-name=gridmill-join "${sbatch_options[@]}" --dependency="afterok:$array" \
        --kill-on-invalid-dep=yes --output="$file.shards/join.log" \
        "$script" --join "$gridmill" "$shards" "$file")
    echo "$array ${join%%;*}"
}

case ${1-} in
-h | --help) usage ;;
# Slurm runs this same script on the nodes.
--task | --join)
    role=$1 gridmill=$2 shards=$3 file=$4
    shift 4
    if [[ $role == --task ]]; then make_shard "$@"; else join_shards; fi
    ;;
*)
    if (($# < 2)); then
        usage >&2
        exit 2
    fi
    gridmill=$(command -v "${GRIDMILL:-gridmill}") || fail "gridmill is not on the PATH; set GRIDMILL"
    gridmill=$(realpath "$gridmill") shards=$1 file=$(realpath -m "$2")
    shift 2
    submit "$@"
    ;;
esac

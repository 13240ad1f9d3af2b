#!/usr/bin/env bash
# Runs tcrun on each .in file, and compares the result with the .out, .ans or .err beside it.
set -u

usage='usage: run_tests.sh [--any-valid | --bless] [PATH...]
  PATH         a .in file or a folder of them (default: testdata)
  --any-valid  accept any right answer: ask "tcrun check" in place of diff
  --bless      write each .out that is missing or differs, and show the change
  TCRUN=FILE   test this binary, and do not build one'

die() {
    printf '%s\n' "$1" >&2
    exit 2
}

root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
any_valid=false
bless=false
paths=()
for argument; do
    case $argument in
        --any-valid) any_valid=true ;;
        --bless) bless=true ;;
        -h | --help) printf '%s\n' "$usage" && exit ;;
        -*) die "$usage" ;;
        *) [ -e "$argument" ] || die "error: no such file or folder: $argument"
           # `find` would take some names for its own operators.
           case $argument in [\!\(\),]*) argument=./$argument ;; esac
           paths+=("$argument") ;;
    esac
done
$any_valid && $bless && die "$usage"
[ ${#paths[@]} -gt 0 ] || paths=("$root/testdata")

if [ -f "$root/tcrun.toml" ]; then
    # A practice folder has no tcrun to build, and tcrun knows its problems only from within it.
    TCRUN=${TCRUN:-tcrun}
    if [[ $PWD/ != "$root"/* ]]; then
        for index in "${!paths[@]}"; do
            [[ ${paths[index]} == /* ]] || paths[index]=$PWD/${paths[index]}
        done
        [[ $TCRUN != */* || $TCRUN == /* ]] || TCRUN=$PWD/$TCRUN
        cd -- "$root" || exit 2
    fi
elif ! grep -qs '^name = "tcrun"' "$root/Cargo.toml"; then
    # Nor has a copy of this script that lies anywhere else.
    TCRUN=${TCRUN:-tcrun}
elif [ -z "${TCRUN:-}" ]; then
    target=${CARGO_TARGET_DIR:-$root/target}
    cargo build --quiet --release --manifest-path "$root/Cargo.toml" --target-dir "$target" || exit 2
    TCRUN=$target/release/tcrun
fi
command -v "$TCRUN" >/dev/null || die "error: TCRUN is not a program: $TCRUN"

scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT

# Prints a file without its byte-order mark, CRs and last blank lines, and with a last newline.
clean() {
    case $(od -An -N2 -tx1 <"$1" | tr -d ' ') in
        fffe | feff) iconv -f UTF-16 -t UTF-8 ;;
        *) cat ;;
    esac <"$1" | LC_ALL=C awk 'NR == 1 { sub(/^\357\273\277/, "") } { sub(/\r$/, "") }
        $0 == "" { blanks++; next } { for (; blanks > 0; blanks--) print ""; print }'
}

# Answers a .in file. That of a text problem needs no ID, so where there may be one, tcrun gets the path.
answer() {
    if [ -f "$root/tcrun.toml" ] || [ -n "${TCRUN_PATH:-}" ]; then
        "$TCRUN" solve --input="$1"
    else
        "$TCRUN" <"$1"
    fi
}

# Whether two files are equal. It starts no process, and says no if one holds a NUL.
same() {
    local LC_ALL=C one='' other=''
    ! IFS= read -r -d '' one <"$1" && ! IFS= read -r -d '' other <"$2" && [ "$one" = "$other" ]
}

# Takes a case's path less its extension. Returns 0 if it passes. Otherwise prints why not,
# and returns 2 if all that it lacks is the right .out.
run_case() {
    local wanted=0 code message
    [ -f "$1.in" ] || { echo "no .in file" && return 1; }
    [ -f "$expected" ] || [ -f "$1.err" ] || $bless || { echo "no .out or .err file" && return 1; }
    [ -f "$expected" ] && [ -f "$1.err" ] && { echo "both a .out and a .err file" && return 1; }
    [ -f "$1.err" ] && wanted=2

    answer "$1.in" >"$out" 2>"$err"
    code=$?
    if [ $code -ne $wanted ]; then
        echo "exit code $code, expected $wanted" && cat "$err" && return 1
    elif [ -f "$1.err" ]; then
        message=$(clean "$1.err")
        [ -n "$message" ] || { echo "the .err file is empty" && return 1; }
        [[ $(cat "$err") == *"$message"* ]] && return
        echo "stderr lacks: $message" && cat "$err" && return 1
    elif $any_valid; then
        message=$("$TCRUN" check "$1.in" "$out" "$expected" 2>&1) || { printf '%s\n' "$message" && return 1; }
    elif [ ! -f "$expected" ]; then
        sed 's/^/+/' "$out" && return 2
    elif ! same "$expected" "$out"; then
        clean "$out" >"$out.clean"
        clean "$expected" | diff -u -L expected -L received - "$out.clean" || return 2
    fi
}

# Writes a case's .out, unless a .ans, an example or a system test has another answer to it.
# It is written beside its place and renamed, so that a full disk leaves the old one whole.
bless_case() {
    local draft
    [ "$expected" = "$1.out" ] || { echo "a .ans is someone else's answer, and stays" && return 1; }
    "$TCRUN" check "$1.in" "$out" 2>"$err" || { cat "$err" && return 1; }
    draft=$(dirname -- "$expected")/.bless.$$.$index
    { cat "$out" >"$draft" && mv -f -- "$draft" "$expected"; } || { rm -f -- "$draft" && return 1; }
}

# Prints each case's path less its extension, and a NUL. Hidden files are no cases.
list_cases() {
    local path file
    for path in "${paths[@]}"; do
        if [ -d "$path" ]; then
            find -L "$path" -mindepth 1 -name '.*' -prune -o ! -type d -print0
        else
            printf '%s\0' "$path"
        fi
    done | while IFS= read -r -d '' file; do
        case $file in
            *.in | *.out | *.ans | *.err) printf '%s\0' "${file%.*}" ;;
        esac
    done | LC_ALL=C sort -zu
}

# Takes its own number, and runs every case that is its turn. A case that has something to say
# leaves it in a report, whose name sorts as the cases do.
worker() {
    local index result name report own=$scratch/worker$1
    mkdir "$own" || exit 2
    err=$own/err
    for ((index = $1; index < count; index += jobs)); do
        name=${names[index]}
        expected=$name.out
        [ -f "$name.ans" ] && expected=$name.ans
        # Writing over a file makes some file systems flush it, so each answer gets a new one.
        out=$own/$index
        run_case "$name" >>"$own/why" 2>&1 </dev/null
        result=$?
        [ $result -eq 0 ] && continue
        printf -v report '%s/%09d' "$scratch" $index
        if [ $result -eq 2 ] && $bless && bless_case "$name" >>"$own/why" 2>&1 </dev/null; then
            printf 'WROTE %s\n' "$expected"
        else
            : >"$report.failed"
            printf 'FAIL %s\n' "$name"
        fi >"$report.txt"
        head -n 40 "$own/why" | cut -c 1-200 | sed 's/^/    /' >>"$report.txt"
        : >"$own/why"
    done
    return 0
}

names=()
list_cases >"$scratch/cases"
while IFS= read -r -d '' name; do
    names+=("$name")
done <"$scratch/cases"

count=${#names[@]}
jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
workers=()
trap 'kill "${workers[@]}" 2>/dev/null; wait; exit 130' INT TERM
for ((number = 0; number < jobs; number++)); do
    worker "$number" &
    workers+=($!)
done
for pid in "${workers[@]}"; do
    wait "$pid" || die "error: a worker failed, so not every case has run"
done

shopt -s nullglob
for report in "$scratch"/*.txt; do
    cat "$report"
done
failures=("$scratch"/*.failed)
failed=${#failures[@]}
passed=$((count - failed))

[ $((passed + failed)) -gt 0 ] || echo "error: no .in files were found" >&2
echo "$passed passed, $failed failed"
[ $passed -gt 0 ] && [ "$failed" -eq 0 ]

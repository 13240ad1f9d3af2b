#!/usr/bin/env bash
# Runs tcrun on each .in file, and compares the result with the .out or .err beside it.
set -u

usage='usage: run_tests.sh [--any-valid] [PATH...]
  PATH         a .in file or a folder of them (default: testdata)
  --any-valid  accept any right answer: ask "tcrun check" in place of diff
  TCRUN=FILE   test this binary, and do not build one'

die() {
    printf '%s\n' "$1" >&2
    exit 2
}

root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
any_valid=false
paths=()
for argument; do
    case $argument in
        --any-valid) any_valid=true ;;
        -h | --help) printf '%s\n' "$usage" && exit ;;
        -*) die "$usage" ;;
        *) [ -e "$argument" ] || die "error: no such file or folder: $argument"
           paths+=("$argument") ;;
    esac
done
[ ${#paths[@]} -gt 0 ] || paths=("$root/testdata")

if [ -z "${TCRUN:-}" ]; then
    target=${CARGO_TARGET_DIR:-$root/target}
    cargo build --quiet --release --manifest-path "$root/Cargo.toml" --target-dir "$target" || exit 2
    TCRUN=$target/release/tcrun
fi
command -v "$TCRUN" >/dev/null || die "error: TCRUN is not a program: $TCRUN"

scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT

# Prints a file without its byte-order mark and CRs, and with a last newline.
clean() {
    case $(od -An -N2 -tx1 <"$1" | tr -d ' ') in
        fffe | feff) iconv -f UTF-16 -t UTF-8 ;;
        *) cat ;;
    esac <"$1" | LC_ALL=C awk 'NR == 1 { sub(/^\357\273\277/, "") } { sub(/\r$/, ""); print }'
}

# Takes a case's path less its extension. If the case fails, prints why and returns non-zero.
run_case() {
    local wanted=0 code message
    [ -f "$1.in" ] || { echo "no .in file" && return 1; }
    [ -f "$1.out" ] || [ -f "$1.err" ] || { echo "no .out or .err file" && return 1; }
    [ -f "$1.out" ] && [ -f "$1.err" ] && { echo "both a .out and a .err file" && return 1; }
    [ -f "$1.err" ] && wanted=2

    "$TCRUN" <"$1.in" >"$scratch/out" 2>"$scratch/err"
    code=$?
    if [ $code -ne $wanted ]; then
        echo "exit code $code, expected $wanted" && cat "$scratch/err" && return 1
    elif [ -f "$1.err" ]; then
        message=$(clean "$1.err")
        [ -n "$message" ] || { echo "the .err file is empty" && return 1; }
        [[ $(cat "$scratch/err") == *"$message"* ]] && return
        echo "stderr lacks: $message" && cat "$scratch/err" && return 1
    elif $any_valid; then
        "$TCRUN" check "$1.in" "$scratch/out" "$1.out"
    else
        clean "$1.out" | diff -u -L expected -L received - "$scratch/out"
    fi
}

passed=0
failed=0
while IFS= read -r name; do
    if run_case "$name" >"$scratch/why" 2>&1 </dev/null; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf 'FAIL %s\n' "$name"
        head -n 40 "$scratch/why" | cut -c 1-200 | sed 's/^/    /'
    fi
done < <(find -L "${paths[@]}" ! -type d \( -name '*.in' -o -name '*.out' -o -name '*.err' \) |
    sed 's/\.[a-z]*$//' | LC_ALL=C sort -u)

[ $((passed + failed)) -gt 0 ] || echo "error: no .in files were found" >&2
echo "$passed passed, $failed failed"
[ $passed -gt 0 ] && [ $failed -eq 0 ]

#!/bin/sh
# Called as `run INPUT ANSWER FEEDBACK_DIR < OUTPUT`. Exits 42 for right, and 43 for wrong.
absolute() {
    case $1 in
        /*) printf '%s' "$1" ;;
        *) printf '%s' "$PWD/$1" ;;
    esac
}
input=$(absolute "$1")
answer=$(absolute "$2")
message=$(absolute "$3")/judgemessage.txt
cd "$(dirname "$0")" || exit 1

# Needs tcrun, on the PATH or named in TCRUN.
case=$(mktemp) || exit 1
message=$case.why
trap 'cat "$message" >&2 2>/dev/null; rm -f "$case" "$message"' EXIT
cat >"$case"
"${TCRUN:-tcrun}" validate $ARGUMENTS --strict <"$case"
case $? in
    0) ;;
    1 | 2) exit 43 ;;
    *) exit 1 ;;
esac

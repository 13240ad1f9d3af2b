case $? in
    0) ;;
    # The method could not be started, which says nothing of what it was asked.
    126 | 127) exit 1 ;;
    *) exit 43 ;;
esac
[ "$reason" = '""' ] && exit 42
printf '%s\n' "$reason" >"$message"
exit 43

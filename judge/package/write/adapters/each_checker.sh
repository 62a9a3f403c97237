#!/bin/sh
# Runs several ICPC output validators as one: all must accept.
output="$3/contestant-output"
cat > "$output"
for checker in "$(dirname "$0")"/run-checker*; do
  sh "$checker" "$@" < "$output"
  status=$?
  [ "$status" -eq 42 ] || break
done
rm -f "$output"
exit "$status"

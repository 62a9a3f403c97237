# shellcheck shell=bash
# For scripts to source. `phase NAME COMMAND...` runs the command, and says how long it took.
phase() {
  local name=$1 started=$SECONDS status=0
  shift
  echo "== $name" >&2
  "$@" || status=$?
  local outcome=took
  [ $status -eq 0 ] || outcome="FAILED after"
  echo "== $name $outcome $((SECONDS - started)) s" >&2
  return $status
}

#!/bin/sh
# Lets a testlib checker, and its interactor if it has one, serve as an ICPC output validator.
# Called with INPUT ANSWER FEEDBACK_FOLDER/. `build` has made the programs beside this file.
here=$(dirname "$0")
feedback=$3
output="$feedback/contestant-output"
message="$feedback/judgemessage.txt"

# Ends with a score, in the file that takes its unit. No points at all are a wrong answer.
award() {
  case $2 in
    *[1-9]*) ;;
    [0-9]*) exit 43 ;;
    *) exit 1 ;;
  esac
  # A pass-fail problem has no use for less than all.
  if [ ! -e "$here/scored" ]; then
    case "$1 $2" in
      "percent 100" | "percent 100."*) exit 42 ;;
      *) exit 1 ;;
    esac
  fi
  case $1 in
    percent) echo "${2}e-2" > "$feedback/score_multiplier.txt" ;;
    *) echo "$2" > "$feedback/score.txt" ;;
  esac
  exit 42
}

# testlib's exit codes: 0 accepted; 1, 2, 4 and 8 rejected; 7 points. Any other is a judge error.
# "partially correct (N)" has no code of its own.
finish() {
  rm -f "$output"
  read -r first second third _ < "$message"
  if [ "$first $second" = "partially correct" ]; then
    third=${third#"("}
    award percent "${third%")"}"
  fi
  case $1 in
    0) exit 42 ;;
    1 | 2 | 4 | 8) exit 43 ;;
    7) award "$(cat "$here/points-unit")" "$second" ;;
    *) exit 1 ;;
  esac
}

if [ -e "$here/run-interactor" ]; then
  # A submission that stops reading must not kill the interactor.
  trap '' PIPE
  sh "$here/run-interactor" "$1" "$output" "$2" 2> "$message"
  status=$?
  if [ "$status" -ne 0 ] || [ ! -e "$here/run-checker" ]; then finish "$status"; fi
else
  cat > "$output"
fi
sh "$here/run-checker" "$1" "$output" "$2" < /dev/null > /dev/null 2> "$message"
finish $?

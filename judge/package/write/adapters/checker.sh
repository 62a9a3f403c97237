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
# "partially correct (N)" exits with N. The verdict follows whatever the program logged, and its
# text may quote the contestant's output, so those words alone overrule no other verdict.
finish() {
  rm -f "$output"
  case $1 in
    0) plain='^ok' ;;
    3) plain='^FAIL' ;;
    7) plain='^points ' ;;
    8) plain='^unexpected eof' ;;
    *) plain='^wrong ' ;;
  esac
  partial='partially correct \([0-9.]+\)'
  last=$(grep -a -E "$plain|$partial" "$message" | tail -n 1)
  percent=$(printf '%s\n' "$last" | grep -a -o -E "$partial" | tail -n 1 | tr -c -d '0-9.')
  case $last in
    "${plain#^}"*) [ "$1 $percent" = "0 0" ] ;;
    "partially correct"*) [ "$percent" = "$1" ] || ! grep -a -q "$plain" "$message" ;;
    *) [ "$percent" = "$1" ] ;;
  esac && award percent "$percent"
  # The log before "points X" may lack its line feed.
  if ! grep -a -q "$plain" "$message"; then plain='points '; fi
  points=$(grep -a -o -E "${plain}[0-9.]+" "$message" | tail -n 1 | tr -c -d '0-9.')
  case $1 in
    0) exit 42 ;;
    1 | 2 | 4 | 8) exit 43 ;;
    7) award "$(cat "$here/points-unit")" "$points" ;;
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
# Of the further arguments, the checker takes only --testset NAME and --group NAME.
input=$1 answer=$2 previous=
for argument do
  shift
  case $previous in --testset | --group) set -- "$@" "$previous" "$argument" ;; esac
  previous=$argument
done
sh "$here/run-checker" "$@" "$input" "$output" "$answer" < /dev/null > /dev/null 2> "$message"
finish $?

#!/bin/sh
# Lets a testlib validator serve as an ICPC input validator.
sh "$(dirname "$0")/run-validator" "$@" && exit 42
exit 43

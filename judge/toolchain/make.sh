#!/bin/sh
# Builds a submission with its own Makefile, in the sandbox.
#   make.sh PROGRAM TARGET OUT_FOLDER COMPILER
# The folder .gavel-make holds this script, compilers that add $GAVEL_FLAGS to each call, and
# sources that are to be linked into the program.
set -eu
program=$1 target=$2 out=$3 compiler=$4

if [ ! -f Makefile ] && [ ! -f makefile ] && [ ! -f GNUmakefile ]; then
  echo "There is no Makefile." >&2
  exit 1
fi
PATH=$PWD/.gavel-make:$PATH
objects=''
for source in .gavel-make/*.c; do
  [ -f "$source" ] || continue
  "${compiler##*/}" -c "$source" -o "$source.o"
  objects="$objects -Wl,$PWD/$source.o"
done
GAVEL_FLAGS="$objects $GAVEL_FLAGS"

# What was handed in already built must not pass for up to date.
rm -f "$program"
make --always-make --no-print-directory ${target:+"$target"} >/dev/null
if [ ! -f "$program" ] || [ "$(head -c 4 "$program" | tail -c 3)" != ELF ]; then
  echo "make did not build a program named $program." >&2
  exit 1
fi
cp "$program" "$out/main"

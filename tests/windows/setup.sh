#!/usr/bin/env bash
# Puts a Windows Python with the product's dependencies in the folder $1, for wine.sh to run.
# Needs micromamba, and apt unless Wine and MinGW's linker are installed.
set -euo pipefail
mkdir -p "$1"
python=$(realpath "$1")/python

if ! command -v wine >/dev/null || ! command -v x86_64-w64-mingw32-ld >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    wine wine64 binutils-mingw-w64-x86-64
fi

rm -rf "$python"
micromamba create --quiet --yes --prefix "$python" --platform win-64 \
  --override-channels --channel conda-forge python=3.11

# pip reads requirements' markers for the system that it runs on, so Windows' own two are named.
.venv/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt \
  --target "$python/Lib/site-packages" --upgrade --no-compile \
  --platform win_amd64 --python-version 3.11 --only-binary :all: \
  . hypothesis pytest xlsxwriter colorama tzdata
# The tests run the checkout, and need only the package's metadata.
rm -r "$python/Lib/site-packages/simulator"

# Wine 8 lacks this library, from which Polars takes its random numbers.
cd "$python"
printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >random.def
x86_64-w64-mingw32-as -o empty.o /dev/null
x86_64-w64-mingw32-ld -shared -e 0 -o bcryptprimitives.dll empty.o random.def

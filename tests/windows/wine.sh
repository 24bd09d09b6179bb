#!/usr/bin/env bash
# Runs the Windows Python that setup.sh put in the folder $1, with the other arguments.
set -euo pipefail
folder=$(realpath "$1")
shift

# NumPy crashes on Wine's own C library, so Python's copy of Microsoft's comes first.
export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;ucrtbase=n,b'
test -d "$WINEPREFIX" || wine winecfg -v win10

# Python cannot start under Wine with a file as a standard stream, so it gets pipes.
wine "$folder/python/python.exe" "$@" </dev/null 2>&1 | cat

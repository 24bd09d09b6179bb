import json
import subprocess
import sys


def words_of(line):
    """The arguments that a program gets when `line` is pasted into sh, or cmd.exe on Windows."""
    echo = f'"{sys.executable}" -S -c "import json, sys; print(json.dumps(sys.argv[1:]))"'
    return json.loads(subprocess.check_output(f"{echo} {line}", shell=True))

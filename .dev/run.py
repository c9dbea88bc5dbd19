"""`python3 .dev/run.py TOOL [arguments]`: run a tool of the project's environment, at its locked version."""

from __future__ import annotations

import subprocess
import sys

from environments import ROOT, VENV, python_in

if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        sys.exit(subprocess.call([python_in(VENV).with_name(sys.argv[1]), *sys.argv[2:]], cwd=ROOT))
    except FileNotFoundError:
        sys.exit(f"{sys.argv[1]} is not in {VENV.name}. Run `python3 .dev/test.py --quick` once to set it up.")

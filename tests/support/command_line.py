import subprocess
import sys


def sceneport(*arguments, status=0, **options):
    """Run the command line, and check its exit status."""
    command = [sys.executable, "-m", "sceneport", *map(str, arguments)]
    ran = subprocess.run(command, capture_output=True, **{"encoding": "utf-8", **options})
    assert ran.returncode == status, ran.stdout + ran.stderr
    return ran

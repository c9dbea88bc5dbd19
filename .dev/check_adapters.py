"""`python .dev/check_adapters.py`: type-check the adapters of the hosts that cannot run here, against published stubs.

The usual mypy run leaves these adapters out, since the stubs are large. It does check Blender's.
3ds Max has no published stubs.
"""

from __future__ import annotations

import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

from environments import ROOT

HOSTS = ROOT / "agent" / "sceneport_agent" / "hosts"
ADAPTERS = ("houdini", "max", "maya", "nuke", "unreal")
CACHE = ROOT / ".mypy_cache" / "adapters"

CONFIGURATION = """\
[mypy]
strict = true
python_version = 3.10
# Much of the stubs has no annotations.
untyped_calls_exclude = hou, maya, nuke
[mypy-pymxs.*,rpyc.*]
ignore_missing_imports = true
[mypy-unreal]
ignore_errors = true
"""

_CLASS = re.compile(r"^class (\w+)(?:\((\w+))?.*?(?=^\S|\Z)", re.MULTILINE | re.DOTALL)
_DOCSTRING = re.compile(r'^ +r?""".*?"""\n', re.MULTILINE | re.DOTALL)
_LIST_DEFAULT = re.compile(r" = \[.*?\](?=, \w+: |\) ->)")


def unreal_stub() -> str:
    """unreal-stub is 25 MB and not valid Python. This keeps and repairs the classes that the adapter reaches."""
    spec = importlib.util.find_spec("unreal")
    if spec is None or spec.origin is None:
        sys.exit("unreal-stub is missing: install the project's dev extra.")
    source = _DOCSTRING.sub("", Path(spec.origin).with_name("unreal.py").read_text(encoding="utf-8-sig"))
    classes = {match[1]: match for match in _CLASS.finditer(source)}
    adapter = (HOSTS / "unreal" / "host.py").read_text(encoding="utf-8")
    members = set(re.findall(r"\.(\w+)", adapter))
    wanted = [name for name in classes if name in members or name == "Array"]
    for name in wanted:
        returned = re.findall(r"def (\w+)\(.*-> (?:\w+\[)?(\w+)", classes[name][0])
        reached = [classes[name][2], *(result for method, result in returned if method in members)]
        wanted += [each for each in dict.fromkeys(reached) if each in classes and each not in wanted]
    kept = _CLASS.sub(lambda match: match[0] if match[1] in wanted else f"class {match[1]}: ...\n", source)
    return _LIST_DEFAULT.sub(" = ...", kept)


def main() -> int:
    (CACHE / "stubs").mkdir(parents=True, exist_ok=True)
    (CACHE / "stubs" / "unreal.pyi").write_text(unreal_stub(), encoding="utf-8")
    (CACHE / "mypy.ini").write_text(CONFIGURATION, encoding="utf-8")
    options = ["--config-file", CACHE / "mypy.ini", "--cache-dir", CACHE]
    command = [sys.executable, "-m", "mypy", *options, *(HOSTS / name for name in ADAPTERS)]
    return subprocess.call(command, cwd=ROOT, env={**os.environ, "MYPYPATH": str(CACHE / "stubs")})


if __name__ == "__main__":
    sys.exit(main())

"""The public surface, as one fact per line. `python -m tests.release.surface` adds new facts to surface.txt.

No line is ever taken out of that file: a program written against a release keeps working in every later one.
"""

import inspect
import re
from pathlib import Path

import typer
from pydantic import TypeAdapter

import sceneport
import sceneport_agent
from sceneport.cli import app
from sceneport.core.settings import load_settings
from sceneport.server.catalog import Catalog
from sceneport_agent import types
from sceneport_agent.errors import CODES
from sceneport_agent.operations import all_operations

RECORDED = Path(__file__).with_name("surface.txt")
TYPESCRIPT = Path(__file__).parents[2] / "proxy" / "typescript" / "src"


def facts():
    errors = (f"error {code}" for code in CODES)
    return {*tool_facts(), *command_facts(), *python_facts(), *client_facts(), *typescript_facts(), *errors}


def tool_facts():
    catalog = Catalog(load_settings(toolsets="all"))
    for name, tool in catalog.tools.items():
        yield f"tool {name} needs {tool.level}, and requires {sorted(tool.input_schema.get('required', ()))}"
        yield from argument_facts(f"tool {name} takes ", tool.input_schema)
        result = TypeAdapter(tool.returns).json_schema()
        yield from (f"tool {name} gives {key}" for key in result.get("properties", ()))
    yield from (f"resource {resource.uri}" for resource in catalog.resources)


def argument_facts(prefix, schema):
    for name, member in schema.get("properties", {}).items():
        yield f"{prefix}{name}"
        yield from (f"{prefix}{name}={choice}" for choice in member.get("enum", ()))
        yield from argument_facts(f"{prefix}{name}.", member.get("items", member))


def command_facts():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"command {name}"
        yield from (f"command {name} {option}" for parameter in command.params for option in parameter.opts)


def python_facts():
    for package in (sceneport, sceneport_agent):
        for name in package.__all__:
            yield f"python {package.__name__}.{name}"
            member = getattr(package, name)
            parameters = inspect.signature(member).parameters.values() if callable(member) else ()
            for place, each in enumerate(parameters):
                position = "" if each.kind is each.KEYWORD_ONLY else f" at {place}"
                yield f"python {package.__name__}.{name} takes {each.name}{position}"
    for name, operation in all_operations().items():
        yield f"operation {name}"
        yield from (f"operation {name} takes {each} at {place}" for place, each in enumerate(operation.fields))


def client_facts():
    """The arguments of a method are those of its operation, which are recorded above."""
    methods = inspect.getmembers(sceneport_agent.Client, inspect.isfunction)
    yield from (f"python sceneport_agent.Client.{name}" for name, _ in methods if not name.startswith("_"))
    yield from (f"python sceneport_agent.types.{name}" for name in types.__all__)


def typescript_facts():
    index = (TYPESCRIPT / "index.ts").read_text(encoding="utf-8")
    generated = (TYPESCRIPT / "generated" / "types.ts").read_text(encoding="utf-8")
    names = re.findall(r"(?m)^export (?:type|interface) (\w+)", generated)
    for listed in re.findall(r"export (?:type )?\{([^}]*)\}", index):
        names += re.findall(r"(\w+)\s*(?:,|$)", listed)
    yield from (f"typescript {name}" for name in names)


def recorded():
    return set(RECORDED.read_text(encoding="utf-8").splitlines()) if RECORDED.exists() else set()


if __name__ == "__main__":
    RECORDED.write_text("".join(f"{fact}\n" for fact in sorted(recorded() | facts())), encoding="utf-8")

"""The command line. Each command imports what it needs when it runs, so that `serve` starts quickly."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from sceneport_agent import SceneportError, __version__

from . import batch, call, check, config, demo, diff, doctor, install, instances, log, review, serve, setup, verify
from .output import print_error, set_output_encoding

app = typer.Typer(
    no_args_is_help=True, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)

for command in (
    setup.setup,
    serve.serve,
    demo.demo,
    install.install,
    install.uninstall,
    install.bundle,
    config.config,
    doctor.doctor,
    log.log,
    review.review,
    verify.verify,
    call.call,
    batch.batch,
    check.check,
    diff.diff,
):
    app.command()(command)
app.command("list")(instances.list_instances)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"sceneport {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Let an assistant or a script work in the Maya, Houdini or Blender that an artist has open."""


def main() -> None:
    set_output_encoding()
    try:
        app(prog_name="sceneport")
    except SceneportError as error:
        print_error(error, as_json="--json" in sys.argv)
        sys.exit(1)

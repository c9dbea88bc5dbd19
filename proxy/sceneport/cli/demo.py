"""`sceneport demo`."""

from pathlib import Path
from typing import Annotated

import typer


def demo(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the scene and picture go.")] = Path("sceneport-demo"),
    width: Annotated[int, typer.Option(min=48, max=4096, help="Of the picture, in pixels.")] = 720,
) -> None:
    """Build and render a still life in a headless Blender, through a real MCP client."""
    from ..demo import run_demo

    run_demo(out, width)

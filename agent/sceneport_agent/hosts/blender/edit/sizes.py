"""Estimates of what an edit would make, so that one that cannot fit in memory is refused before it runs."""

from __future__ import annotations

from .... import memory

_BYTES_PER_FACE = 600


def require_room_for_faces(count: float, what: str) -> None:
    """`what` starts the error's sentence, such as "Subdividing 'Cube'"."""
    memory.require_room(count * _BYTES_PER_FACE, f"{what} would make {count:,.0f} faces, which", "Ask for fewer.")

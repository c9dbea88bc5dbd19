"""The op that puts things in collections."""

from __future__ import annotations

import abc

from ..declarations.fields import optional, required
from ..declarations.values import FLAG, NAME, one_of
from ..errors import SceneportError
from ..hosts.interfaces.abilities import Domain
from ..hosts.interfaces.editor import Handle
from .registry import edit_op
from .session import EditSession, Targets

COLLECTION_TEXT = "Its name. A scene's name stands for the top of that scene."


class Collections(Domain):
    """A member is an object or a collection."""

    module = "collections"

    @abc.abstractmethod
    def top_of_scene(self, name: str) -> Handle | None:
        """The collection at the top of the scene that this name stands for."""

    @abc.abstractmethod
    def add(self, members: list[Handle], collection: Handle) -> None: ...

    @abc.abstractmethod
    def move(self, members: list[Handle], collection: Handle) -> None:
        """They leave their other collections, but for those that only other scenes use."""

    @abc.abstractmethod
    def remove(self, members: list[Handle], collection: Handle) -> None:
        """One that is then in no collection goes to the top of the scene, so that it is not lost."""


def find_collection(session: EditSession, name: str) -> Handle:
    collections, scope = session.domain(Collections), session.scope("collection")
    top = None if scope.has(name) else collections.top_of_scene(name)
    try:
        return scope.find(name) if top is None else top
    except SceneportError as error:
        if error.code == "not_found":
            error.hint += ' To make it, first use {"op": "create", "kind": "collection", "name": ...}.'
        raise


@edit_op(
    "collect",
    kinds=["object", "collection"],
    domain=Collections.module,
    example=[
        {"op": "create", "kind": "collection", "name": "Lights"},
        {"op": "collect", "where": {"type": "light"}, "collection": "Lights"},
    ],
)
def collect(
    targets: Targets,
    collection: str = required(NAME, COLLECTION_TEXT),
    mode: str = optional(
        one_of("move", "add", "remove"), "How. The default is move. With add, it also stays where it is.", "move"
    ),
    children: bool = optional(FLAG, "Descendants too.", False),
) -> list[str]:
    """Move an object or a collection into a collection, add it to one more, or take it out of one.

    What is taken out of its only collection goes to the top of the scene.
    """
    collections, scope = targets.session.domain(Collections), targets.scope
    holder = find_collection(targets.session, collection)
    with_children = children and scope.kind == "object"  # a collection always takes its own along
    members = list(dict.fromkeys(scope.with_descendants(targets.items))) if with_children else targets.items
    members = members if targets.name else [each for each in members if each != holder]
    {"move": collections.move, "add": collections.add, "remove": collections.remove}[mode](members, holder)
    return scope.names_of(members)

"""The answers about files that come in or go out."""

from __future__ import annotations

from .reading import EncodedImage
from .typed_dict import Literal, NotRequired, TypedDict
from .writing import Changes


class WorkerOutcome(TypedDict, total=False):
    files: list[str]
    image: EncodedImage


class FilesWritten(WorkerOutcome):
    status: Literal["done", "running"]
    warnings: NotRequired[list[str]]
    job_id: NotRequired[str]
    hint: NotRequired[str]


class RecipeSaved(TypedDict):
    path: str
    transaction_ids: list[str]
    operation_count: int
    warnings: NotRequired[list[str]]


class Compared(TypedDict):
    status: Literal["done", "running"]
    changes: NotRequired[Changes]
    warnings: NotRequired[list[str]]
    job_id: NotRequired[str]
    hint: NotRequired[str]

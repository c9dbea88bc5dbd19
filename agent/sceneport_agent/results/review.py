"""The answers about proposals and approvals."""

from __future__ import annotations

from typing import Any

from .reading import EncodedImage
from .typed_dict import Literal, NotRequired, TypedDict
from .writing import Changes


class Approval(TypedDict):
    status: Literal["done", "declined", "pending"]
    approval_id: str
    result: NotRequired[dict[str, Any]]
    job_id: NotRequired[str]  # it was approved, and is still running
    hint: NotRequired[str]


class ApprovalRow(TypedDict):
    approval_id: str
    status: Literal["pending", "running", "done", "failed", "declined", "lapsed"]
    tool: str
    reason: str
    client: str
    time: str


class Proposed(TypedDict):
    status: Literal["done", "running"]
    proposal_id: NotRequired[str]
    instance: NotRequired[str]  # the host that keeps the proposal
    steps: NotRequired[list[str]]  # each operation in words
    image: NotRequired[EncodedImage]
    changes: NotRequired[Changes]
    result: NotRequired[list[list[str]]]
    warnings: NotRequired[list[str]]
    job_id: NotRequired[str]
    hint: NotRequired[str]


class ProposalRow(TypedDict):
    proposal_id: str
    status: Literal["pending", "applied", "discarded", "lapsed"]
    label: str
    summary: str
    client: str
    time: str
    only: NotRequired[list[int]]  # where just these operations were applied
    transaction_id: NotRequired[str]

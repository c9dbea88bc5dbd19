"""The reports of `sceneport check`. Each is made from a row for each scene, in the form of a batch's rows."""

from __future__ import annotations

import collections
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from .pages import write_page, write_text

SUFFIXES = (".jsonl", ".xml", ".html")

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class CheckedScene:
    file: str
    failure: str | None  # why it could not be checked
    findings: list[dict[str, Any]]  # each with its `state`: open, fixed, or fixable where the fixes were not saved
    result: Mapping[str, Any]
    seconds: float

    @classmethod
    def of_row(cls, row: Mapping[str, Any], fixes_are_kept: bool) -> CheckedScene:
        result = row["result"] if isinstance(row["result"], dict) else {}
        failure = row["error"]["message"] if row["error"] else None
        if not failure and "findings" not in result:
            failure = "Its row in the report is not from `sceneport check`."
        findings = [{**each, "state": "open"} for each in result.get("findings", ())]
        findings += [{**each, "state": "fixed" if fixes_are_kept else "fixable"} for each in result.get("fixed", ())]
        return cls(row["file"], failure, findings, result, row["seconds"])

    @property
    def standing(self) -> list[dict[str, Any]]:
        """The findings that the scene still has."""
        return [each for each in self.findings if each["state"] != "fixed"]

    @property
    def tally(self) -> collections.Counter[str]:
        return collections.Counter("fixed" if each["state"] == "fixed" else each["severity"] for each in self.findings)


def totals(scenes: Sequence[CheckedScene]) -> dict[str, int]:
    tally = sum((scene.tally for scene in scenes), collections.Counter[str]())
    return {
        "scenes": len(scenes),
        "failed": sum(bool(scene.failure) for scene in scenes),
        "errors": tally["error"],
        "warnings": tally["warning"],
        "fixed": tally["fixed"],
    }


def write_rows(path: Path, rows: Sequence[Mapping[str, Any]]) -> None:
    write_text(path, (json.dumps(row, ensure_ascii=False) + "\n" for row in rows))


def write_html(path: Path, scenes: Sequence[CheckedScene]) -> None:
    worst_first = sorted(scenes, key=lambda each: (not each.failure, -each.tally["error"], -each.tally["warning"]))
    by_check = collections.Counter(each["check"] for scene in scenes for each in scene.findings)
    write_page(path, "checks.html", scenes=worst_first, totals=totals(scenes), by_check=by_check.most_common())


def write_junit(path: Path, scenes: Sequence[CheckedScene]) -> None:
    """A suite for each scene, and a case for each check. Only errors fail a case, as only they fail the command."""
    root = ElementTree.Element("testsuites", name="sceneport check")
    for scene in scenes:
        suite = ElementTree.SubElement(root, "testsuite", name=scene.file, time=str(scene.seconds))
        suite.extend(_cases(scene))
    for element in (root, *root):
        for count, tag in {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}.items():
            element.set(count, str(len(element.findall(f".//{tag}"))))
    ElementTree.indent(root)
    text = _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], ElementTree.tostring(root, encoding="unicode"))
    write_text(path, ['<?xml version="1.0" encoding="utf-8"?>\n', text, "\n"])


def _cases(scene: CheckedScene) -> Iterator[ElementTree.Element]:
    def case(name: str) -> ElementTree.Element:
        return ElementTree.Element("testcase", classname=scene.file, name=name)

    if scene.failure:
        failed = case("check")
        ElementTree.SubElement(failed, "error", message=scene.failure)
        yield failed
        return
    for check in scene.result["counts"]:
        element = case(check)
        for severity, tag in ("error", "failure"), ("warning", "system-out"):
            found = [each for each in scene.standing if (each["check"], each["severity"]) == (check, severity)]
            if found:
                child = ElementTree.SubElement(
                    element, tag, {"message": f"{len(found)} found"} if tag == "failure" else {}
                )
                child.text = "\n".join(f"{each['kind']} '{each['name']}': {each['message']}" for each in found)
        yield element
    for check, reason in scene.result["skipped"].items():
        element = case(check)
        ElementTree.SubElement(element, "skipped", message=reason)
        yield element

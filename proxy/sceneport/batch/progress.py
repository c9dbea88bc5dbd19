"""Which files of a batch still need a row, and the making of each row."""

from __future__ import annotations

import hashlib
import itertools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from sceneport_agent import SceneportError, files
from sceneport_agent.exchange.recipes import Step

from .edited import EditedFiles
from .inputs import identity
from .model import Outcome, Row, Summary, stamp_of
from .report import FORMAT, Report
from .saving import Saver


class BatchProgress:
    def __init__(self, report: Report, code: str, recipe: Sequence[Step], wanted: dict[str, str], save: bool) -> None:
        self.summary = Summary(report.path, len(wanted))
        self.to_do = wanted
        self._report = report
        self._history = Report(report.beside(".previous"))
        text = json.dumps([each for step in recipe for each in step.operations]) if recipe else code
        self._script = hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:12]
        self._edited = EditedFiles(self._script)
        self.saver = Saver(report, self._edited)
        self._has_recipe = bool(recipe)
        self._save = save

    def begin(self) -> None:
        """Start a new report.

        Rows of saved files move to the history; a script that would edit a file twice is refused.
        """
        self.saver.recover()
        for report in (self._report, self._history):
            for row in filter(self._would_repeat, report.rows()):
                cause = f"{report.path} shows that this script has edited {row['file']} already."
                hint = "Pass --resume to leave such files out. To edit them again, name another --report."
                raise SceneportError("conflict", cause, hint)
        if any(row.get("saved") for row in self._report.rows()):
            rows = itertools.chain(self._history.rows(), self._report.rows())
            self._history.write(row for row in rows if row.get("saved"))
        self._report.path.write_bytes(b"")
        if self._save:  # a new run is meant to edit them all, so resuming it must not take an older edit for its own
            self._edited.forget(self.to_do)
            self._edited.forget_old_scripts()

    def resume(self, retry: bool) -> None:
        """Go on from the report.

        Rows of files that this script saved are brought back, from the history or from a run under another report.
        """
        self.saver.recover()
        earlier = self._edited.rows(self.to_do) if self._save else {}
        earlier.update((identity(row["file"]), row) for row in filter(self._would_repeat, self._history.rows()))
        of_other_kind = any(
            row["status"] == "done" and _is_from_saving_run(row) != self._save and self._is_wanted(row)
            for row in self._report.rows()
        )
        if of_other_kind and not earlier:
            cause = f"{self._report.path} is from a run {'without' if self._save else 'with'} --save."
            raise SceneportError("conflict", cause, "Resume it as it began, or start afresh without --resume.")

        def rows_that_stand() -> Iterator[Row]:
            for row in self._report.rows():
                if row.get("saved"):
                    earlier.pop(identity(row["file"]), None)
                elif self._is_wanted(row) and (
                    of_other_kind or (retry and row["status"] != "done") or identity(row["file"]) in earlier
                ):
                    continue
                yield row
            yield from earlier.values()

        self._report.write(rows_that_stand())
        for row in self._report.rows():
            if self.to_do.pop(identity(row["file"]), None):
                self.summary.resumed += 1
                self.summary.by_another_script += row.get("script", self._script) != self._script
                self.summary.count(row)

    def record(self, outcome: Outcome) -> Row:
        row = self._row(outcome)
        if outcome.draft:
            try:
                row = self.saver.commit(outcome.scene, outcome.draft, row)
            except SceneportError as error:
                files.remove(Path(outcome.draft))
                row = {**row, "status": "failed", "error": error.to_dict()}
        if not row["saved"]:
            self._report.add(row)
        self.summary.count(row)
        return row

    def _would_repeat(self, row: Row) -> bool:
        return self._save and bool(row.get("saved")) and row.get("script") == self._script and self._is_wanted(row)

    def _is_wanted(self, row: Row) -> bool:
        return identity(row["file"]) in self.to_do

    def _row(self, outcome: Outcome) -> Row:
        scene = outcome.scene
        changed = bool(outcome.worker) and stamp_of(scene.path) != scene.stamp
        row = Row(
            file=scene.file,
            status=outcome.status,
            result=outcome.result,
            error=outcome.error,
            output=outcome.output,
            saved=False,
            backup=None,
            warning="The file was written meanwhile, by the script itself or by someone else." if changed else None,
            seconds=outcome.seconds,
            worker=outcome.worker,
            script=self._script,
            format=FORMAT,
        )
        if self._has_recipe:
            row["changes"] = outcome.changes
        if outcome.save_skipped:
            row["save_skipped"] = True
        return row


def _is_from_saving_run(row: Row) -> bool:
    return bool(row.get("saved") or row.get("save_skipped"))

"""One warm headless host, and one file's turn in it."""

from __future__ import annotations

import contextlib
import re
import socket
import time
from typing import Any

import psutil

from sceneport_agent import Client, SceneportError
from sceneport_agent.limits import MB

from ..install import installer_for
from ..instances.launcher import LaunchedHost
from . import limits
from .model import Job, Outcome, Scene
from .saving import new_draft

_SHORTEST_WAIT_S = 0.001
_EXIT_S = 5.0
_LAST_WORDS_S = 0.5

# Blender opens a later release's file, drops what it does not know, and warns only in its window.
_IS_FROM_LATER_RELEASE = {"blender": "bpy.data.version[:2] > bpy.app.version[:2]"}


class Worker:
    def __init__(self, job: Job, dcc_type: str, on_farm: bool = False) -> None:
        self.dcc_type = dcc_type
        self._job = job
        environment = installer_for(dcc_type).farm_environment() if on_farm else None
        self._host = LaunchedHost(dcc_type, hidden=True, environment=environment)
        self._dcc: Client | None = None
        self._editor: Client | None = None  # with no more than `edit` access, so that a recipe can run no code
        self._has_rules = False
        self._files = 0
        self._fresh_size = 0
        self._spoiled = False

    def warm_up(self) -> None:
        """Also refuses a script that the host's own Python cannot compile."""
        self._dcc = Client(self._host.wait_until_ready(), name="sceneport batch")
        self._has_rules = self._dcc.call("prepare_batch_worker", self._job.code)["has_rules"]
        if self._job.recipe:
            self._editor = Client(self._dcc.record, name="sceneport batch", access="edit")
        self._fresh_size = self._size()

    def work_on(self, scene: Scene) -> Outcome:
        started = time.monotonic()
        self._files += 1
        try:
            outcome = self._open_run_and_save(scene, started + self._job.timeout)
        except SceneportError as error:
            outcome = self._failure(scene, error, overdue=time.monotonic() - started >= self._job.timeout)
        return outcome._replace(
            output=outcome.output[-limits.OUTPUT_CHARS :],
            seconds=round(time.monotonic() - started, 3),
            worker=f"{socket.gethostname()}:{self._host.process.pid}",
        )

    def is_running(self) -> bool:
        return self._host.is_running()

    def reset(self) -> bool:
        """Take back what the script left in the process. False if the host should not be given another file."""
        if self._spoiled or self._files >= self._job.renew_after:
            return False
        try:
            if self._ask("reset_batch_worker")["left_over"]:
                return False
            if self._has_grown():
                # Start from an empty scene, so that a large scene is not mistaken for a memory leak.
                self._ask("open_dcc_scene")
                return not self._has_grown()
        except SceneportError:
            return False
        return True

    def close(self) -> None:
        self._host.close()
        for client in filter(None, (self._dcc, self._editor)):
            client.close()

    def _open_run_and_save(self, scene: Scene, deadline: float) -> Outcome:
        opened = self._ask("open_dcc_scene", deadline, path=scene.path)
        if self._job.tag:
            _refuse_harmful_save(opened)
            self._refuse_later_release(deadline)
        ran, needs_saving = self._run_recipe(deadline) if self._job.recipe else self._run_script(deadline)
        outcome = Outcome(scene, "done", ran["result"], output=ran["output"], changes=ran.get("changes"))
        if self._job.tag is None:
            return outcome
        if not needs_saving:
            return outcome._replace(save_skipped=True)
        now_open = self._ask("get_dcc_status", deadline)["scene_path"]
        if now_open != opened["scene_path"]:
            cause = f"The script left {now_open or 'a new scene'} open, which must not be saved as {scene.file}."
            raise SceneportError("conflict", cause, "Leave the opening and saving to the batch.", output=ran["output"])
        draft = new_draft(scene, self._job.tag)
        self._ask("save_dcc_scene", deadline, path=draft)
        return outcome._replace(draft=draft)

    def _run_script(self, deadline: float) -> tuple[dict[str, Any], bool]:
        """Only a studio's rules need a transaction, since the scene of a script that fails is thrown away."""
        how: dict[str, Any] = {"leave_mode": True} if self._has_rules else {"read_only": True}
        ran = self._ask("execute_dcc_script", deadline, code=self._job.code, **how)
        ran.pop("changes", None)
        return ran, not (isinstance(ran["result"], dict) and ran["result"].get("skip_save") is True)

    def _run_recipe(self, deadline: float) -> tuple[dict[str, Any], bool]:
        """All of its steps are one edit, which gives one diff."""
        steps = enumerate(self._job.recipe, 1)
        places = [(number, index, each) for number, step in steps for index, each in enumerate(step.operations)]
        operations = [operation for _, _, operation in places]
        try:
            ran = self._ask("edit_scene", deadline, self._editor, operations=operations, leave_mode=True)
        except SceneportError as error:
            if "operation_index" in error.details:
                number, index, _ = places[error.details["operation_index"]]
                error.message = re.sub(r"^operations\[\d+\]", f"Step {number}, operations[{index}]", error.message)
            raise
        ran["output"] += "".join(f"Warning: {each}\n" for each in ran.get("warnings", ()))
        return ran, ran["undoable"] or any(ran["changes"]["counts"].values()) or not ran["changes"]["complete"]

    def _refuse_later_release(self, deadline: float) -> None:
        question = _IS_FROM_LATER_RELEASE.get(self.dcc_type)
        if question and self._ask("execute_dcc_script", deadline, code=question, read_only=True)["result"]:
            cause = f"The file is from a later {self.dcc_type} than the worker's, so saving it would lose data."
            raise SceneportError("version_mismatch", cause, "Name the show's own release in SCENEPORT_BLENDER.")

    def _ask(
        self, operation: str, deadline: float | None = None, client: Client | None = None, **arguments: Any
    ) -> dict[str, Any]:
        timeout = limits.TIDY_S if deadline is None else max(_SHORTEST_WAIT_S, deadline - time.monotonic())
        answer: dict[str, Any] = getattr(client or self._dcc, operation)(timeout=timeout, **arguments)
        return answer

    def _failure(self, scene: Scene, error: SceneportError, overdue: bool) -> Outcome:
        """A script may raise any code itself, so the clock and the process decide, not the code alone."""
        if overdue and error.code in ("timeout", "busy"):
            self._spoiled = True
            cause = f"It took longer than {self._job.timeout:g} s, so its host was ended."
            late = SceneportError(
                "timeout", cause, "Pass a longer --timeout.", output=self._printed_so_far(error.job_id)
            )
            return Outcome.of_error(scene, late, "timeout")
        if error.code == "instance_gone" and self._has_ended():
            self._spoiled = True
            cause = f"The host ended with status {self._host.process.returncode}."
            crash = SceneportError("instance_gone", cause, "See the row's output.", output=self._host.last_output())
            return Outcome.of_error(scene, crash, "crashed")
        return Outcome.of_error(scene, error)

    def _printed_so_far(self, job_id: str | None) -> str:
        with contextlib.suppress(SceneportError):  # a host inside a long C call cannot say
            return self._ask("get_job", time.monotonic() + _LAST_WORDS_S, job_id=job_id).get("output") or ""
        return ""

    def _has_ended(self) -> bool:
        deadline = time.monotonic() + _EXIT_S  # its socket closes a moment before it does
        while self.is_running() and time.monotonic() < deadline:
            time.sleep(0.01)
        return not self.is_running()

    def _has_grown(self) -> bool:
        return self._size() - self._fresh_size > self._job.max_growth_mb * MB

    def _size(self) -> int:
        """The memory of the process that holds the agent. A studio's wrapper script may be only its parent."""
        with contextlib.suppress(psutil.Error):
            return psutil.Process(self._dcc.record.pid).memory_info().rss if self._dcc else 0
        return 0


def _refuse_harmful_save(opened: dict[str, Any]) -> None:
    if opened["other_release"]:
        cause = f"The file is from release {opened['other_release']}, and saving it would move it to the worker's."
        raise SceneportError("version_mismatch", cause, "Run the batch with the show's own release.")
    if opened["load_warnings"]:
        cause = f"The file did not load whole, so saving it could lose data. {' '.join(opened['load_warnings'])}"
        raise SceneportError(
            "conflict", cause, "Run the batch in the show's environment, with its plug-ins and assets."
        )

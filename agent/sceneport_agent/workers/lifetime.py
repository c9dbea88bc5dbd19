"""Making sure that a process, and all that it starts, ends when its owner does, however the owner ends.

The process could not see to that itself from inside a long C call, so the system does it.
"""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

# The shell holds a pipe from the owner, and the system closes that pipe even when the owner is killed.
_END_GROUP_AT_EOF = 'read _; kill -s KILL -- "-$0"'

_NEW_PROCESS_GROUP, _NO_WINDOW, _BELOW_NORMAL_PRIORITY = 0x200, 0x8000000, 0x4000
_LOW_PRIORITY = 10
_EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
_LIMITS_BYTES, _FLAGS_OFFSET, _PEAK_MEMORY_OFFSET = 144, 16, 136  # of JOBOBJECT_EXTENDED_LIMIT_INFORMATION
_TERMINATE_AND_SET_QUOTA = 0x101


def detached(platform: str = sys.platform, low_priority: bool = False) -> dict[str, Any]:
    """Popen options that keep a terminal's Ctrl+C, and a kill of our process group, from reaching the child."""
    if platform == "win32":
        return {"creationflags": _NEW_PROCESS_GROUP | _NO_WINDOW | (_BELOW_NORMAL_PRIORITY if low_priority else 0)}
    return {"start_new_session": True}


if sys.platform == "win32":
    import ctypes

    class ProcessTree:
        """A job object. Windows ends its processes when the last handle to it closes."""

        def __init__(self, pid: int, low_priority: bool) -> None:
            self._kernel = kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = ctypes.c_void_p
            self._job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
            limits = ctypes.create_string_buffer(_LIMITS_BYTES)
            ctypes.c_uint32.from_buffer(limits, _FLAGS_OFFSET).value = _KILL_ON_CLOSE
            kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, limits, _LIMITS_BYTES)
            process = ctypes.c_void_p(kernel.OpenProcess(_TERMINATE_AND_SET_QUOTA, False, pid))
            kernel.AssignProcessToJobObject(self._job, process)
            kernel.CloseHandle(process)

        def memory(self, pid: int) -> int:
            limits = ctypes.create_string_buffer(_LIMITS_BYTES)
            self._kernel.QueryInformationJobObject(self._job, _EXTENDED_LIMITS, limits, _LIMITS_BYTES, None)
            return ctypes.c_uint64.from_buffer(limits, _PEAK_MEMORY_OFFSET).value

        def end(self) -> None:
            self._kernel.TerminateJobObject(self._job, 1)
            self._kernel.CloseHandle(self._job)

else:

    class ProcessTree:
        """The process group of a child that was started `detached`."""

        def __init__(self, pid: int, low_priority: bool) -> None:
            self._group = pid
            command = ["/bin/sh", "-c", _END_GROUP_AT_EOF, str(pid)]
            quiet = subprocess.DEVNULL
            self._guard = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, **detached())
            if low_priority:
                with contextlib.suppress(OSError):
                    os.setpriority(os.PRIO_PGRP, pid, _LOW_PRIORITY)

        def memory(self, pid: int) -> int:
            """In bytes, of the process that does the work. A studio's wrapper script may be only its parent."""
            with contextlib.suppress(OSError, ValueError, subprocess.CalledProcessError):
                if sys.platform == "linux":
                    return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * os.sysconf("SC_PAGE_SIZE")
                return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024
            return 0

        def end(self) -> None:
            with contextlib.suppress(OSError):
                os.killpg(self._group, signal.SIGKILL)
            self._guard.kill()
            self._guard.communicate()

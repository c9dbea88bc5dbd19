"""A pytest plugin: when a test fails and one of its Blenders has ended, the report shows how, and what it printed."""

import contextlib

import pytest

OUTPUT_BYTES = 12_000  # enough for a Python traceback of every thread

_hosts = []


@contextlib.contextmanager
def following(host):
    _hosts.append(host)
    try:
        yield
    finally:
        _hosts.remove(host)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    for host in _hosts if report.failed else ():
        ended = "is still running" if host.is_running() else f"ended with status {host.process.returncode}"
        if not host.is_running() or "instance_gone" in str(report.longrepr):
            report.sections.append((f"{host.id} {ended}", host.last_output(OUTPUT_BYTES)))
    return report

"""A pytest plugin: with CI=true, a skip is a failure, so a missing program cannot pass for a green run."""

import os

import pytest

# Read on import, because tests change the environment.
IN_CI = os.environ.get("CI", "").lower() in ("1", "true")


def fail_if_skipped(report):
    if IN_CI and report.skipped and not hasattr(report, "wasxfail") and not getattr(report, "left_out", False):
        _path, _line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))

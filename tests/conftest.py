import pytest

import tests.support.programs  # noqa: F401 (finds the toolchains before any test moves HOME)
from tests.support.homes import temporary_home

pytest_plugins = [f"tests.support.{name}" for name in ("no_skips", "crash_reports", "tiers", "fixtures", "chromium")]


@pytest.fixture(autouse=True)
def home(tmp_path_factory):
    """Every test has its own user folder, with a space in its path. This is its SCENEPORT_HOME."""
    with temporary_home(tmp_path_factory.mktemp("user")) as path:
        yield path

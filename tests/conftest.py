import pytest

import tests.support.programs  # noqa: F401 (finds the toolchains before any test moves HOME)
from tests.support.homes import temporary_home

pytest_plugins = ["tests.support.no_skips", "tests.support.tiers", "tests.support.fixtures", "tests.support.chromium"]


@pytest.fixture(autouse=True)
def home(tmp_path_factory):
    """Every test has its own user folder, with a space in its path. This is its SCENEPORT_HOME."""
    with temporary_home(tmp_path_factory.mktemp("user")) as path:
        yield path

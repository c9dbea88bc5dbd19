import pytest


@pytest.fixture
def out(tmp_path):
    folder = tmp_path / "out put é"
    folder.mkdir()
    return folder

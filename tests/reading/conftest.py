import pytest

from tests.reading.scenes import HOUSE, build


@pytest.fixture(params=["blender", "newest"])
def headless(request):
    """The oldest Blender here, and the newest."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def house(headless):
    build(headless, HOUSE)
    return headless

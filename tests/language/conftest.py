import pytest

from sceneport.language import limits
from tests.support.scripted_model import scripted_model


@pytest.fixture
def model(home, monkeypatch):
    """Ask for it before an assistant is made. Its script must be used up by the end of the test."""
    monkeypatch.setattr(limits, "SETTLE_PAUSE_S", 0.01)
    monkeypatch.setattr(limits, "FIRST_PAUSE_S", 0.01)
    with scripted_model() as endpoint:
        own = {"SCENEPORT_MODEL_IMAGES": "off", "SCENEPORT_PLAN_CACHE": str(home / "plans.json")}
        for name, value in {**endpoint.environment, **own}.items():
            monkeypatch.setenv(name, value)
        yield endpoint
        assert not endpoint.script, "the model was asked less often than the test expected"


@pytest.fixture
def guided(model, monkeypatch):
    """The model, with the rules and the guided questions on, as users have them."""
    monkeypatch.delenv("SCENEPORT_DIRECT_STEPS")
    monkeypatch.delenv("SCENEPORT_MODEL_GUIDANCE")
    return model


@pytest.fixture
def check(model, blender, assistant):
    """Asserts something of a scene. Its server is made at the first call, after the test has set its variables."""
    made = []

    def ask(**more):
        made[:] = made or [assistant()]
        return made[0].ai_assert(assertion="there is a cube", **more)

    return ask

import pytest

from sceneport.language import limits
from sceneport_agent import SceneportError
from tests.support.scripted_model import HANDED_OVER, offered, scripted_model, step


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
def attempt(guided):
    """With a model that takes the first choice which begins with one of `liked`, and gives up the open question."""

    def run(page, instruction, *liked):
        def reply(request):
            guided.will(reply)
            if "pick" not in request.body["response_format"]["json_schema"]["schema"]["properties"]:
                return step("give_up", reason=HANDED_OVER)
            return {"pick": next((each for each in offered(request) if each.startswith(liked)), "none")}

        guided.will(reply)
        try:
            return page.ai_act(instruction=instruction)
        except SceneportError as error:
            if HANDED_OVER not in error.message:
                raise
            return HANDED_OVER
        finally:
            guided.script.clear()

    return run


@pytest.fixture
def check(model, blender, assistant):
    """Asserts something of a scene. Its server is made at the first call, after the test has set its variables."""
    made = []

    def ask(**more):
        made[:] = made or [assistant()]
        return made[0].ai_assert(assertion="there is a cube", **more)

    return ask

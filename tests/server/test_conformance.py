"""The official conformance suite's scenarios for any server. Its other ones call tools of its own example server."""

import threading

import pytest
import uvicorn

from sceneport.core.settings import load_settings
from sceneport.server.catalog import Catalog
from sceneport.server.http import Address
from sceneport.server.http.auth import AuthMiddleware
from sceneport.server.http.listening import Service, configure, listen
from sceneport.server.http.settings import HttpSettings
from tests.support.homes import temporary_home
from tests.support.http_server import TOKEN
from tests.support.node import installed, run
from tests.support.waiting import wait_until

PACKAGES = ("node@22", "@modelcontextprotocol/conformance@0.1.16")
SCENARIOS = (
    "server-initialize",
    "ping",
    "tools-list",
    "resources-list",
    "prompts-list",
    "completion-complete",
    "server-sse-multiple-streams",
    "dns-rebinding-protection",
)

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def conformance():
    programs = installed("conformance", *PACKAGES) / "node_modules" / ".bin"
    return programs / "node", programs / "conformance"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """The suite cannot send a token, so one is added before AuthMiddleware. All else arrives as it was sent."""

    async def with_token(scope, receive, send):
        headers = [*scope.get("headers", ()), (b"authorization", f"Bearer {TOKEN}".encode())]
        await auth({**scope, "headers": headers}, receive, send)

    address = Address.parse("0")
    with temporary_home(tmp_path_factory.mktemp("server")), listen(address) as listener:
        settings = HttpSettings()
        auth = AuthMiddleware(
            Service(Catalog(load_settings()), "http", settings.idle_seconds), address, settings, TOKEN
        )
        server = uvicorn.Server(configure(with_token, settings))
        serving = threading.Thread(target=server.run, args=([listener],))
        serving.start()
        try:
            wait_until(lambda: server.started, "the server to start")
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        finally:
            server.should_exit = True
            serving.join()


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(conformance, url, scenario, tmp_path):
    printed = run(*conformance, "server", "--url", url, "--scenario", scenario, cwd=tmp_path)
    assert " 0 failed" in printed
    assert "Passed: 0/" not in printed

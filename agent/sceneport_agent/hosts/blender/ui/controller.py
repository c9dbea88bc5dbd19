"""Carries the artist's choices to the agent, and to the next start. Knows nothing of how they are drawn."""

from __future__ import annotations

import logging

from ....access import Access
from ....lifecycle import current, start, stop
from . import preferences
from .preferences import Preferences

_log = logging.getLogger("sceneport")


class AddonController:
    def __init__(self) -> None:
        self.chosen = Preferences()
        self.warning = ""  # short enough for the sidebar; the log has the detail

    def restore(self) -> None:
        self.warning = ""
        try:
            self.chosen = preferences.load()
        except ValueError as error:
            # The unreadable file may have held a low ceiling, so falling back to the default could allow too much.
            self.chosen = Preferences(ceiling=Access.READ)
            self.warning = "Saved choices were lost"
            _log.warning("sceneport allows only reading until you choose a ceiling again: %s", error)
        if self.chosen.enabled:
            self._start()

    def switch(self, on: bool) -> None:
        self._remember(self.chosen._replace(enabled=on))
        if on:
            self._start()
        else:
            stop()

    def set_ceiling(self, ceiling: Access) -> None:
        self._remember(self.chosen._replace(ceiling=ceiling))
        agent = current()
        if agent:
            agent.policy.ceiling = ceiling

    def _start(self) -> None:
        agent = start()
        if agent:  # no call can get in between: calls run on this thread
            agent.policy.ceiling = self.chosen.ceiling

    def _remember(self, chosen: Preferences) -> None:
        self.chosen = chosen
        self.warning = ""
        try:
            preferences.save(chosen)
        except OSError as error:
            self.warning = "Not saved for next time"
            _log.warning("sceneport cannot save its preferences: %s", error)


controller = AddonController()

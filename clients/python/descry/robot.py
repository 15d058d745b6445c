"""Robot Framework keywords."""

from __future__ import annotations

import base64
import contextlib
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from robot.api import logger
from robot.libraries.BuiltIn import BuiltIn

from descry import Match, Page, Refusal, Server


class Descry:
    """Clicks what a description names, in the browser that SeleniumLibrary drives.

    The library's arguments are flags for ``descry serve``. A ``locator`` is CSS, or XPath if it
    starts with a slash. It goes first, and the description then serves only to heal it.
    """

    ROBOT_LIBRARY_SCOPE = "GLOBAL"
    ROBOT_LISTENER_API_VERSION = 3

    def __init__(self, *flags: str) -> None:
        self.ROBOT_LIBRARY_LISTENER = self
        self._flags = flags
        self._server: Server | None = None
        self._current: tuple[object, Page] | None = None

    def click_described(self, description: str, locator: str | None = None, timeout: timedelta | None = None) -> None:
        """Clicks the target, or fails with an annotated screenshot in the log."""
        with self._page() as page:
            page.click(description, **_options(locator, timeout))

    def locate_described(self, description: str, locator: str | None = None, timeout: timedelta | None = None) -> Match:
        """Waits for the target and returns its ``x``, ``y``, ``box``, ``source`` and ``confidence``."""
        with self._page() as page:
            return page.locate(description, **_options(locator, timeout))

    @contextlib.contextmanager
    def _page(self) -> Iterator[Page]:
        builtin: Any = BuiltIn()
        driver = builtin.get_library_instance("SeleniumLibrary").driver
        self._server = self._server or Server(*self._flags)
        if not self._current or self._current[0] is not driver:
            self._current = (driver, Page(self._server, driver))
        try:
            yield self._current[1]
        except Refusal as refusal:
            if refusal.picture:
                logger.info(f'<img width="800" src="data:image/png;base64,{base64.b64encode(refusal.picture).decode()}">', html=True)
            raise

    def _close(self) -> None:
        if self._server:
            self._server.close()


def _options(locator: str | None, timeout: timedelta | None) -> dict[str, Any]:
    return {
        "locator": ("xpath", locator) if locator and locator.startswith("/") else locator,
        "timeout": None if timeout is None else timeout.total_seconds(),
    }

"""Finding and clicking on one page."""

from __future__ import annotations

import base64
import os
import re
import time
import traceback
from dataclasses import dataclass
from typing import Any

from descry._drivers import driver_for
from descry._server import Server

_GRACE = 1.0  # seconds that a locator may match nothing before a heal starts
_POLL = 0.2


@dataclass(frozen=True)
class Match:
    """A target that was found. Geometry is in viewport CSS pixels."""

    x: float
    y: float
    box: dict[str, float]
    """Has x, y, w and h."""
    source: str
    """The rung that found it: selector, cache, text or model."""
    confidence: float


class Refusal(AssertionError):
    """A lookup that was refused. Its message says what each rung saw."""

    def __init__(self, outcome: str, message: str, picture: bytes | None = None) -> None:
        super().__init__(message)
        self.outcome = outcome
        """One of not_found, unsure, ambiguous, blocked and would_heal."""
        self.picture = picture
        """The masked, annotated screenshot as a PNG."""


class Page:
    """Wraps a Selenium WebDriver, or a Page of Playwright's sync API.

    A locator is the harness's own way to the target. It goes first, and the description then
    serves only to heal it. A timeout is in seconds; the default is DESCRY_TIMEOUT, or 5.
    """

    def __init__(self, server: Server, harness: object) -> None:
        self._server = server
        self._driver = driver_for(harness)
        self._pointer: dict[str, float] | None = None

    def locate(self, description: str, *, locator: object = None, timeout: float | None = None) -> Match:
        """Find the target and send no input."""
        match = self._find(description, "locate", locator, self._seconds(timeout))
        if match:
            return match
        box = self._driver.box(locator)
        return Match(box["x"] + box["w"] / 2, box["y"] + box["h"] / 2, box, "selector", 1)

    def click(self, description: str, *, locator: object = None, timeout: float | None = None) -> None:
        """Click the target, holding the button across frames so that apps which poll input see it."""
        if self._find(description, "click", locator, self._seconds(timeout)):
            self._driver.press(lambda: self._step("hold"))
        else:
            self._driver.click(locator, self._seconds(timeout))

    def _seconds(self, timeout: float | None) -> float:
        return self._server._setup["timeout_ms"] / 1000 if timeout is None else timeout

    def _find(self, description: str, action: str, locator: object, timeout: float) -> Match | None:
        """Return None if the locator matches."""
        start = time.monotonic()
        patience = timeout if self._server._setup["heal"] == "off" else min(timeout, _GRACE)
        while locator is not None and time.monotonic() < start + patience:
            if self._matches(description, locator):
                return None
            time.sleep(_POLL / 4)

        selector = locator[1] if isinstance(locator, tuple) else "" if locator is None else str(locator)
        selector = re.sub(r"^<Locator .* selector=(['\"])(.*)\1>$", r"\2", selector)  # Playwright's also holds the page's URL
        about = {"description": description, "action": action, "selector": selector, "site": _call_site()}
        deadline, asked = start + timeout, None
        while True:
            screen = self._still()
            if locator is not None and self._matches(description, locator):
                return None
            # The model gets the first screen, and the last if that is another.
            now = time.monotonic()
            last = now >= deadline
            skip = asked is not None and (not last or asked == screen["screenshot"])
            result = self._server._call(
                "locate", {**screen, **about, "interim": not last, "skip_model": skip, "picture": last or bool(selector)}
            )
            if asked is None:
                asked, deadline = screen["screenshot"], deadline + time.monotonic() - now
            if result["outcome"] == "found":
                result = self._check(description, action, result, last, selector)
            if result["outcome"] == "found":
                return Match(result["point"]["x"], result["point"]["y"], result["box"], result["source"], result["confidence"])
            if last or result["outcome"] == "would_heal":
                raise Refusal(result["outcome"], result["message"], base64.b64decode(result.get("picture", "")) or None)
            time.sleep(_POLL)

    def _matches(self, description: str, locator: object) -> bool:
        count = self._driver.count(locator)
        if count > 1:
            raise Refusal("ambiguous", f'descry: "{description}": ambiguous: {count} elements match {locator}')
        return count == 1

    def _check(self, description: str, action: str, found: dict[str, Any], picture: bool, selector: str) -> dict[str, Any]:
        """Check a match on a fresh screenshot, then move the pointer there and ask the page what is under it."""
        now = self._server._call("check", {**self._still(), "description": description, "proof": found["proof"], "picture": picture})
        if now["outcome"] != "found":
            return now
        if action != "locate":
            self._pointer = now["point"]
            self._driver.move(now["point"]["x"], now["point"]["y"])
        if blocked := self._step("hit", now["point"], selector if action == "click" else "")["blocked"]:
            return {**now, "outcome": "blocked", "message": f'descry: "{description}": blocked: it is on the screen, but {blocked}'}
        return {**now, "source": found["source"]}

    def _still(self) -> dict[str, Any]:
        """Capture until two screenshots are alike, or it is clear that the page keeps moving."""
        before = self._step("freeze")
        shots: list[str] = []
        try:
            while len(shots) < 2 or (len(shots) < 4 and shots[-1] != shots[-2]):
                shots.append(self._driver.screenshot())
        finally:
            after = self._step("restore")
        previous = None if shots[-1] == shots[-2] else shots[-2]
        return {**after, "screenshot": shots[-1], "previous": previous, "pointer": self._pointer, "masks": before["masks"] + after["masks"]}

    def _step(self, step: str, point: object = None, selector: str = "") -> Any:
        setup = self._server._setup
        return self._driver.run(setup["script"], {"step": step, "masks": setup["masks"], "point": point, "selector": selector})


def _call_site() -> dict[str, Any]:
    frame = next(f for f in reversed(traceback.extract_stack()) if os.path.dirname(f.filename) != os.path.dirname(__file__))
    return {"file": frame.filename, "line": frame.lineno}

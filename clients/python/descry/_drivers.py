"""The few things that descry asks of a harness. Neither harness is imported until it is used."""

from __future__ import annotations

import base64
import contextlib
import json
from collections.abc import Callable
from typing import Any, Protocol

Box = dict[str, float]


class Driver(Protocol):
    def run(self, script: str, argument: object) -> Any: ...
    def screenshot(self) -> str: ...
    def move(self, x: float, y: float) -> None: ...
    def press(self, hold: Callable[[], object]) -> None: ...
    def count(self, locator: Any) -> int: ...
    def click(self, locator: Any, timeout: float) -> None: ...
    def box(self, locator: Any) -> Box: ...


class Selenium:
    """A locator is CSS, or a (By, value) pair."""

    def __init__(self, driver: Any) -> None:
        self.driver = driver

    def run(self, script: str, argument: object) -> Any:
        return self.driver.execute_script(f"return ({script})(arguments[0])", argument)

    def screenshot(self) -> str:
        return str(self.driver.get_screenshot_as_base64())

    def _actions(self) -> Any:
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        return ActionBuilder(self.driver, duration=0)

    def move(self, x: float, y: float) -> None:
        actions = self._actions()
        actions.pointer_action.move_to_location(x, y)
        actions.perform()

    def press(self, hold: Callable[[], object]) -> None:
        from selenium.common.exceptions import WebDriverException

        down, up = self._actions(), self._actions()
        down.pointer_action.pointer_down()
        up.pointer_action.pointer_up()
        down.perform()
        with contextlib.suppress(WebDriverException):  # the press may have left the page
            hold()
        up.perform()

    def _find(self, locator: Any) -> list[Any]:
        return list(self.driver.find_elements(*(("css selector", locator) if isinstance(locator, str) else locator)))

    def count(self, locator: Any) -> int:
        return len(self._find(locator))

    def click(self, locator: Any, timeout: float) -> None:
        from selenium.webdriver.support.expected_conditions import element_to_be_clickable
        from selenium.webdriver.support.wait import WebDriverWait

        # Selenium reports success on a disabled element.
        clickable = element_to_be_clickable(self._find(locator)[0])
        WebDriverWait(self.driver, timeout).until(clickable, f"{locator} is hidden or disabled").click()

    def box(self, locator: Any) -> Box:
        script = """arguments[0].scrollIntoView({block: 'nearest', behavior: 'instant'});
            const {x, y, width: w, height: h} = arguments[0].getBoundingClientRect(); return {x, y, w, h}"""
        return dict(self.driver.execute_script(script, self._find(locator)[0]))


class Playwright:
    """A locator is a selector, or a Locator of the sync API."""

    def __init__(self, page: Any) -> None:
        self.page = page

    def run(self, script: str, argument: object) -> Any:
        return self.page.evaluate(f"({script})({json.dumps(argument)})")

    def screenshot(self) -> str:
        return base64.b64encode(self.page.screenshot(caret="initial")).decode()

    def move(self, x: float, y: float) -> None:
        self.page.mouse.move(x, y)

    def press(self, hold: Callable[[], object]) -> None:
        from playwright.sync_api import Error

        self.page.mouse.down()
        with contextlib.suppress(Error):  # the press may have left the page
            hold()
        self.page.mouse.up()

    def _find(self, locator: Any) -> Any:
        return self.page.locator(locator) if isinstance(locator, str) else locator

    def count(self, locator: Any) -> int:
        return int(self._find(locator).count())

    def click(self, locator: Any, timeout: float) -> None:
        self._find(locator).click(timeout=max(1000 * timeout, 1))

    def box(self, locator: Any) -> Box:
        self._find(locator).scroll_into_view_if_needed()
        box = self._find(locator).bounding_box()
        return {"x": box["x"], "y": box["y"], "w": box["width"], "h": box["height"]}


def driver_for(harness: object) -> Driver:
    if hasattr(harness, "get_screenshot_as_base64"):
        return Selenium(harness)
    if type(harness).__module__.startswith("playwright.sync_api") and hasattr(harness, "mouse"):
        return Playwright(harness)
    raise TypeError(f"descry: give a Selenium WebDriver or a Page of Playwright's sync API, not {type(harness).__qualname__}")

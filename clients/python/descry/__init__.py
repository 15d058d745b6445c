"""Click what you describe, on canvas and WebGL too, from Selenium or Playwright."""

from descry._page import Match, Page, Refusal
from descry._server import Error, Server

__all__ = ["Error", "Match", "Page", "Refusal", "Server"]

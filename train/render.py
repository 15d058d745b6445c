"""Renders made-up pages in Chromium: a screenshot of each, and what its DOM says is where."""

import argparse
import base64
import json
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

import icons
from pages import Page
from toggles import LIBRARIES

RATIOS = [1, 1, 2, 1, 1, 1.25, 1, 1, 2, 1, 1.5, 1, 1, 2, 1, 1, 3]
LIBRARY_EVERY = {"train": 12, "calibrate": 5, "test": 4}  # one page in so many is a library's

SURVEY = """async () => {
  for (const input of document.querySelectorAll('[data-mixed]')) input.indeterminate = true;
  document.body.offsetHeight;
  await document.fonts.ready;
  const sides = e => { const r = e.getBoundingClientRect(); return [r.left, r.top, r.right, r.bottom] };
  return JSON.stringify([...document.querySelectorAll('[data-class]')].filter(e => sides(e)[1] < innerHeight).map(e => ({
    ...e.dataset, enclosed: 'enclosed' in e.dataset, box: sides(e),
    badge: e.nextElementSibling?.matches('[data-badge]') ? sides(e.nextElementSibling) : undefined,
  })));
}"""


def render(chrome: str, folder: Path, split: str, count: int, seed: int) -> None:
    """Write the pages of a split that the folder lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    drawings = icons.load(split)
    source = folder / "page.html"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chrome, args=["--allow-file-access-from-files"])
        tab = browser.new_page(no_viewport=True)
        session = tab.context.new_cdp_session(tab)
        for number in range(count):
            truth = folder / f"{number:04}.json"
            if truth.exists():
                continue
            turn, rest = divmod(number, LIBRARY_EVERY[split])
            library = None if rest else LIBRARIES[split][turn % len(LIBRARIES[split])]
            ratio = RATIOS[number % len(RATIOS)]
            source.write_text(Page(Random(f"{seed} {split} {number}"), drawings, library, invent=split == "train").html())
            session.send("Emulation.setDeviceMetricsOverride", {"width": 1280, "height": 800, "deviceScaleFactor": ratio, "mobile": False})
            tab.goto(source.resolve().as_uri())
            things = json.loads(tab.evaluate(SURVEY))
            shot = session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
            truth.with_suffix(".png").write_bytes(base64.b64decode(shot["data"]))
            truth.write_text(json.dumps({"ratio": ratio, "things": things}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chrome")
    parser.add_argument("folder", type=Path)
    parser.add_argument("split", choices=list(icons.SETS))
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=1)
    render(**vars(parser.parse_args()))

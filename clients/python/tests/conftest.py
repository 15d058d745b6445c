import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from selenium import webdriver

pytest_plugins = ["pytester"]

PAGE = (Path(__file__).parents[2] / "page.html").as_uri()
FLAGS = ["--headless", "--force-device-scale-factor=2", "--window-size=900,650"] + ["--no-sandbox"] * (os.geteuid() == 0)


@pytest.fixture(scope="session")
def chrome():
    options = webdriver.ChromeOptions()
    options.binary_location = os.environ["DESCRY_CHROME"]
    for flag in FLAGS:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@pytest.fixture
def driver(chrome):
    chrome.get(PAGE)
    assert chrome.execute_script("return devicePixelRatio") == 2
    return chrome


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=os.environ["DESCRY_CHROME"])
        page = browser.new_page(device_scale_factor=2, viewport={"width": 900, "height": 500})
        page.goto(PAGE)
        yield page
        browser.close()

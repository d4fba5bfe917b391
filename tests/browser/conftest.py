"""A Chromium for the tests of this folder."""

import os
import shutil
from importlib.util import find_spec

import pytest

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
PATIENCE = 120_000
"""In milliseconds. Every wait is for a condition, so only a failure takes this long."""


def do_without(reason):
    if os.environ.get("DTCOURSE_REQUIRE_BROWSER") == "1":
        pytest.fail(f"{reason}, and DTCOURSE_REQUIRE_BROWSER=1.", pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="module")
def chromium():
    """Playwright runs an event loop, which must end before other modules' tests start."""
    if not (path := next(filter(None, map(shutil.which, NAMES)), None)):
        do_without(f"None of {', '.join(NAMES)} is on PATH")
    if not find_spec("playwright"):
        do_without("Playwright is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def page(chromium):
    tab = chromium.new_page(viewport={"width": 1366, "height": 900})
    tab.set_default_timeout(PATIENCE)
    return tab

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import CHROMIUM, Visitor

# Even headless, Chromium loads each window's address bar as a page. This list replaces Playwright's
# own, so it repeats those that would hold up input or change an address.
UNWANTED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,HttpsUpgrades,MediaRouter"
FLAGS = ["--disable-gpu", f"--disable-features={UNWANTED}"]


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        reason = "the browser tests need `chromium` on the PATH"
        (pytest.fail if os.environ.get("RULEKIT_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Makes visitors, and fails the test if a page of theirs had an error."""
    visitors = []

    def visit(site, *arguments, **keywords):
        visitors.append(Visitor(browser, site, *arguments, **keywords).unpainted())
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []

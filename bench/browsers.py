"""Plays a deal of Hearts by clicking, from the first page to the replay, in Firefox and WebKit.

It needs the `browsers` extra, geckodriver on the PATH, and Debian's firefox-esr and
webkit2gtk-driver. WebKit needs a screen, which xvfb-run can give it.

Run from the repository's root: xvfb-run -a python -m bench.browsers [firefox] [webkit]
"""

import shutil
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from rulekit.saves import SavedGame
from tests.support.table import PATIENCE, serving

# The middle of what can be seen of the first match, since cards overlap.
POINT = """
const [selector, text] = arguments;
for (const node of document.querySelectorAll(selector)) {
  if (!node.textContent.includes(text)) continue;
  node.scrollIntoView({ block: "nearest" });
  const box = node.getBoundingClientRect();
  const y = Math.round(box.top + box.height / 2);
  const xs = Array.from({ length: box.width }, (_, x) => Math.round(box.left) + x)
    .filter((x) => node.contains(document.elementFromPoint(x, y)));
  if (xs.length && !document.getAnimations().some((a) => a.effect.target === node))
    return [xs[xs.length >> 1], y];
}
"""
LISTEN = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""


def program(name):
    # Without a path, selenium would try to download one.
    return shutil.which(name) or sys.exit(f"{name} is not on the PATH")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


class Person:
    def __init__(self, driver):
        self.driver, self.clicks = driver, 0
        self.wait = WebDriverWait(driver, PATIENCE, 0.2, [StaleElementReferenceException]).until

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, text=""):
        def found(_):
            nodes = self.all(selector)
            return next((node for node in nodes if text in node.get_property("textContent")), None)

        return self.wait(found, f"no {selector} with {text!r}")

    def click(self, selector, text=""):
        point = self.wait(lambda d: d.execute_script(POINT, selector, text), f"no {selector}")
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*point).click()
        actions.perform()
        self.clicks += 1

    def move(self):
        """Picks raised cards until a button names a move, and presses that."""
        at = self.find("#felt").get_attribute("data-at")
        while not self.all("#choices .choice"):
            self.click(".card.lit:not(.picked)")
        self.click("#choices .choice")
        self.find(f"#felt:not([data-at='{at}'])")


def play(driver, site, picture):
    person = Person(driver)
    driver.set_window_size(1280, 900)
    driver.get(site.url)
    person.click('.tile[data-game="hearts"]')
    person.find('#setup[data-game="hearts"] [name=name-0]').send_keys("Ana")
    person.find("[name=name-1]").send_keys("Ben")
    assert Select(person.find("[name=seat-1]")).first_selected_option.text == "Person"
    person.find("[name=option-target]").clear()
    person.find("[name=option-target]").send_keys("1")
    person.click("#deal")

    link = person.find("#join-link").get_property("value")
    token = driver.current_url.partition("#")[0].rpartition("/")[2]
    driver.execute_script(LISTEN)
    person.wait(lambda _: person.find(".qr").get_property("naturalWidth"), "no QR code")
    person.click("dialog [data-stand-in]")
    person.click("dialog .close")
    person.find("#bar.yours")
    driver.save_screenshot(picture)
    while person.find("#bar.yours, dialog .won").get_attribute("id") == "bar":
        person.move()
    saved = SavedGame.from_json(site.http.get(f"/api/seats/{token}/saved").json())
    end = saved.state()
    winners = sorted(row.text for row in person.all("dialog .won th"))
    assert end.finished and winners == sorted(saved.names[seat] for seat in end.winners)

    person.click("dialog button", "Replay")
    person.find("#prompt", f"move 0 of {len(saved.moves)}")
    person.click("[aria-label='Next move']")
    person.find("#prompt", "move 1 of")
    person.click("#choices button", "Done")
    person.click("#choices button", "Play again")
    person.find("#felt[data-at='0']")
    person.click("#menu")
    person.click("dialog button", "Games and standings")
    person.find(".games b", "Game 1")
    assert (faults := driver.execute_script("return faults")) == [], faults

    driver.get(link)
    person.click("#seats button")
    person.find("#notices", "The seat is yours")
    return f"{len(saved.moves)} moves, {person.clicks} clicks, scores {end.scores}"


def main(names):
    folder = Path(tempfile.mkdtemp(prefix="rulekit-browsers-"))
    for name in names:
        with serving(folder / name, seed=1) as site, BROWSERS[name]() as driver:
            try:
                told = play(driver, site, folder / f"{name}.png")
            finally:
                driver.save_screenshot(folder / f"{name}-last.png")
                print(f"Screenshots are in {folder}", file=sys.stderr)
            print(f"{name} {driver.capabilities['browserVersion']}: {told}")


BROWSERS = {"firefox": firefox, "webkit": webkit}

if __name__ == "__main__":
    main(sys.argv[1:] or BROWSERS)

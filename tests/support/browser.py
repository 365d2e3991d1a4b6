"""Playing at the table in Chromium, with real clicks."""

import json
import shutil

from playwright.sync_api import expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
DESKTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 60_000

# Cards overlap, so a click must go where this one is on top.
_EXPOSED_POINT = """(spot) => {
  const node = [...document.querySelectorAll("[data-spot]")].find((n) => n.dataset.spot === spot);
  node.scrollIntoView({ block: "nearest" });
  const box = node.getBoundingClientRect();
  const owner = spot.startsWith("z:") ? node.parentElement : node;
  const points = [];
  for (let y = box.top + 3; y < box.bottom; y += box.height / 12) {
    for (let x = box.left + 3; x < box.right; x += box.width / 12) {
      const hit = document.elementFromPoint(x, y);
      if (owner.contains(hit) && !hit.closest("button")) points.push([x, y]);
    }
  }
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const [x, y] = [mean(0), mean(1)];
  const distance = (point) => Math.hypot(point[0] - x, point[1] - y);
  return points.sort((a, b) => distance(a) - distance(b))[0];
}"""

# Puts each deal's result away as soon as it is shown, unless a test wants to read it.
_SKIP_RESULTS = """new MutationObserver(() => {
  if (!sessionStorage.reads) document.querySelector("dialog.deal-result[open]")?.close();
}).observe(document, { childList: true, subtree: true });"""

expect.set_options(timeout=PATIENCE_MS)


class Visitor:
    """One person with a browser of their own. `problems` gathers what went wrong in the page."""

    def __init__(self, browser, site, device=DESKTOP, motion="reduce"):
        self.site, self.touch = site, device.get("has_touch", False)
        self.context = browser.new_context(**device, reduced_motion=motion)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_SKIP_RESULTS)
        self.page = page = self.context.new_page()
        self.frame, self.sent, self.problems = None, [], []
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("console", lambda m: "Content Security" in m.text and self.problems.append(m.text))
        page.on("request", lambda r: r.url.startswith(site.url) or self.problems.append(r.url))
        page.on("websocket", self._overhear)

    def _overhear(self, socket):
        def received(text):
            if (message := json.loads(text))["type"] == "frame":
                self.frame = message

        socket.on("framereceived", received)
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))

    def sit(self, token):
        self.problems.clear()
        self.page.goto(f"{self.site.url}/seat/{token}")
        self.page.wait_for_selector("#felt[data-at]")
        return self

    def shown(self):
        """The last frame, once the page has drawn it."""
        for _ in range(PATIENCE_MS // 10):
            assert not self.problems
            at = self.page.evaluate("document.getElementById('felt').dataset.at")
            if self.frame and at == str(self.frame["at"]):
                return self.frame
            self.page.wait_for_timeout(10)
        raise AssertionError("the page never caught up")

    def gestures(self):
        """Waits for the seat's turn. There are none if the game ends first."""
        self.page.wait_for_selector("#bar.yours, #choices a[download]")
        return self.shown()["gestures"]

    def point(self, spot):
        point = self.page.evaluate(_EXPOSED_POINT, spot)
        assert point, f"{spot} is covered"
        return point

    def click(self, spot):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.point(spot))

    def make(self, gesture):
        """Clicks whatever is lit for this move, and checks that the page sends that very move."""
        if gesture["set"]:
            return self._make_a_set(gesture)
        page, at, used = self.page, self.frame["at"], []

        def pending():
            return page.evaluate(
                "at => document.querySelector('#bar.yours') && felt.dataset.at == at", at
            )

        for spots in gesture["steps"]:
            used.append(next(spot for spot in spots if spot not in used))
            self.click(used[-1])
        if (
            gesture["target"]
            and page.locator(f".lit[data-spot={json.dumps(gesture['target'])}]").count()
            and pending()
        ):
            self.click(gesture["target"])
        while pending():
            page.locator("#choices button").nth(self._button_for(gesture["move"])).click()
        page.wait_for_selector(f"#felt:not([data-at='{at}'])")
        assert self.sent[-1]["move"] == gesture["move"]

    def _make_a_set(self, first):
        """Picks lit cards until they are a set."""
        page, at = self.page, self.frame["at"]
        whole = f'#choices [value^="{first["action"]} "]'
        self.click(first["steps"][0][0])
        while spot := page.wait_for_selector(f"{whole}, .card.lit").get_attribute("data-spot"):
            self.click(spot)
        while page.locator(whole).count() and self.sent[-1]["type"] != "move":
            page.locator(whole).first.click()
        page.wait_for_selector(f"#felt:not([data-at='{at}'])")
        assert self.sent[-1]["move"].startswith(first["action"])

    def _button_for(self, move):
        leads_to = self.page.locator("#choices button").evaluate_all(
            "all => all.map((b) => b.value)"
        )
        # A usual size only sets the amount; the button after it makes the move.
        return max(index for index, moves in enumerate(leads_to) if move in moves.split("\n"))

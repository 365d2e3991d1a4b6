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

# Where to click next for a move whose first cards are picked; null once the move has been drawn.
_NEXT_POINT = """async ([wanted, gesture, at]) => {
  const exposed = EXPOSED;
  const leads = ({ value }) =>
    value.split("\\n").some((move) => gesture.set ? move.startsWith(wanted) : move === wanted);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const soon = () => new Promise((resolve) => setTimeout(resolve, 5));
  for (const began = Date.now(); felt.dataset.at == at; await soon()) {
    if (Date.now() - began > PATIENCE) throw new Error(`found no way to make ${wanted}`);
    if (!document.querySelector("#bar.yours")) continue;
    // A usual size only sets the amount; the button after it makes the move.
    const button = all("#sure")[0] ?? all("#moves button").findLast(leads);
    if (button) {
      button.scrollIntoView({ block: "nearest" });
      const box = button.getBoundingClientRect();
      return [box.left + box.width / 2, box.top + box.height / 2];
    }
    const marked = all("[data-does]").find(({ dataset }) => dataset.spot === gesture.target);
    const node = gesture.set ? all(".card.lit")[0] : marked;
    if (node) return exposed(node.dataset.spot);
  }
  return null;
}""".replace("EXPOSED", _EXPOSED_POINT).replace("PATIENCE", str(PATIENCE_MS))

_UNPAINTED = 'addEventListener("DOMContentLoaded", () => (document.body.style.opacity = 0));'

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

    def unpainted(self):
        """Pages are laid out and take clicks as ever, but spare the rasteriser its work."""
        self.page.add_init_script(_UNPAINTED)
        return self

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
        self._tap(*self.point(spot))

    def _tap(self, x, y):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)

    def press(self, selector):
        """A real click or tap on a button, without Playwright's waits for it to hold still."""
        box = self.page.locator(selector).last.bounding_box()
        self._tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def make(self, gesture):
        """Picks this move's cards and confirms, and checks that the page sends that very move."""
        page, at, count = self.page, self.frame["at"], len(self.sent)
        picked = []
        for spots in gesture["steps"]:
            picked.append(next(spot for spot in spots if spot not in picked))
            self.click(picked[-1])
        wanted = gesture["action"] if gesture["set"] else gesture["move"]
        while way := page.evaluate(_NEXT_POINT, [wanted, gesture, at]):
            self._tap(*way)
        made = [sent["move"] for sent in self.sent[count:] if sent["type"] == "move"]
        assert len(made) == 1
        assert made[0].startswith(wanted) if gesture["set"] else made == [wanted]

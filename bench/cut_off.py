"""Plays a deal of Hearts with a host whose network falls silent twice, and comes back.

The server and a guest are in one network namespace, and the host's Chromium in another, joined by
a veth pair. Nothing tells either end of a cut: their packets just go to nobody. It needs root and
iproute2, and removes both namespaces at the end.

Run from the repository's root: python -m bench.cut_off
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from rulekit.saves import SavedGame
from tests.support.browser import CHROMIUM, Visitor
from tests.support.table import PATIENCE, serve_command

SERVER, CLIENT = "192.0.2.1", "192.0.2.2"


def ip(*words):
    subprocess.run(["ip", *words], check=True)


@contextmanager
def cut(near, far):
    """Gives each end a wrong hardware address for the other."""
    ends = (near, CLIENT), (far, SERVER)
    for space, other in ends:
        ip("-n", space, "neigh", "replace", other, "lladdr", "02:00:00:00:00:99", "dev", "wire")
    yield
    for space, other in ends:
        ip("-n", space, "neigh", "del", other, "dev", "wire")


class Evening:
    """Ana hosts from the browser, and Ben sits beside the server."""

    def __init__(self, ana, ben):
        self.ana, self.ben, self.present = ana, ben, json.loads(ben.heard[-1])

    def until(self, what, condition, ana_plays=False):
        """Lets Ben play until the condition holds. Gives the seconds that it took."""
        began, ben = time.monotonic(), self.ben
        while not condition():
            assert time.monotonic() - began < 5 * PATIENCE, f"never {what}"
            with suppress(TimeoutError):
                message = json.loads(ben.socket.recv(0))
                assert message["type"] not in ("error", "fault"), message
                if message["type"] == "present":
                    self.present = message
                if message["type"] == "frame":
                    ben.frame = message
                    if message["gestures"]:
                        ben.send("move", move=message["gestures"][0]["move"])
                continue
            if ana_plays and self.is_anas_turn():
                self.ana.make(self.ana.gestures()[0])
            self.ana.page.wait_for_timeout(100)
        return round(time.monotonic() - began, 1)

    def is_anas_turn(self):
        return self.ana.page.locator("#bar.yours").count()

    def ana_reads(self, words):
        return lambda: words in self.ana.page.inner_text("body")


def play(near, far, folder):
    wrapper = folder / "chromium"
    wrapper.write_text(f'#!/bin/sh\nexec ip netns exec {far} {CHROMIUM} --no-proxy-server "$@"\n')
    wrapper.chmod(0o700)
    with ExitStack() as stack:
        site = stack.enter_context(serve_command(folder / "tables", "--host", SERVER, "--seed", 1))
        token = site.open("hearts", [None, None, "advised", "advised"], options={"target": 1})
        chromium = stack.enter_context(sync_playwright()).chromium
        ana = Visitor(chromium.launch(executable_path=wrapper, args=["--disable-gpu"]), site)
        ana.sit(token)
        with site.sit(token) as host:
            ben = stack.enter_context(site.sit(host.table["invitations"][0]["token"]))
        table = Evening(ana, ben)
        table.until("on turn", table.is_anas_turn)

        gesture = ana.gestures()[0]
        with cut(near, far):
            began = time.monotonic()
            ana.click(gesture["steps"][0][0])
            ana.page.click("#choices .choice")
            table.until("told of the cut", table.ana_reads("may not have arrived"))
            print(f"The page tells of the cut after {time.monotonic() - began:.1f} s")
            table.until("away", lambda: (table.present["away"], table.present["host"]) == ([0], 1))
            print(f"The guest hosts after {time.monotonic() - began:.1f} s")
        seconds = table.until("told of the move", table.ana_reads("Make it again"))
        print(f"{seconds} s after the network is back, the page asks for the lost move")
        table.until("host again", lambda: table.present["host"] == 0)
        table.until("in play", lambda: ben.frame["at"] > 20, ana_plays=True)

        with cut(near, far):
            table.until("away", lambda: table.present["away"] == [0])
            before = ben.frame["at"]
            ben.send("stand_in", seat=0)
            table.until("stood in for", lambda: ben.frame["at"] > before + 12)
            # Ben is not attended to, so the game stands until Ana is back.
        expect(ana.page.locator("#notices")).to_contain_text("The seat is yours")
        sent = len(ana.sent)
        table.until("over", lambda: ben.frame["view"]["over"], ana_plays=True)
        expect(ana.page.locator("dialog .won").first).to_be_visible()
        end = SavedGame.from_json(site.http.get(f"/api/seats/{token}/saved").json()).state()
        assert end.finished and end.scores == ana.frame["view"]["scores"]
        assert len(ana.sent) > sent and not ana.problems
        print(f"A bot stood in, the host took over, and the game ended with {end.scores}")


def main():
    near, far = (f"rulekit-{os.getpid()}-{end}" for end in ("server", "client"))
    with ExitStack() as stack:
        for space in near, far:
            ip("netns", "add", space)
            stack.callback(ip, "netns", "del", space)
        ip("-n", near, "link", "add", "wire", "type", "veth", "peer", "name", "wire", "netns", far)
        for space, address in (near, SERVER), (far, CLIENT):
            ip("-n", space, "address", "add", f"{address}/30", "dev", "wire")
            for device in "lo", "wire":
                ip("-n", space, "link", "set", device, "up")
        ip("netns", "exec", near, sys.executable, "-m", "bench.cut_off", near, far)


if __name__ == "__main__":
    if sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            play(*sys.argv[1:], Path(scratch))
    else:
        main()

"""The nginx set-up in docs/table.md, on loopback, with TLS and real Chromium."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from rulekit.saves import SavedGame
from tests.support.browser import DESKTOP
from tests.support.table import PATIENCE, serve_command, serving

MANUAL = Path(__file__).parents[2] / "docs" / "table.md"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
# Chromium takes this for loopback without asking DNS, but the server does not know it.
NAME = "cards.localhost"
LOGIN = {"username": "friends", "password": "trumps"}
FRIEND = {**DESKTOP, "ignore_https_errors": True, "http_credentials": LOGIN}


@pytest.fixture
def port():
    if NGINX is None:
        reason = "the proxy tests need `nginx`"
        (pytest.fail if os.environ.get("RULEKIT_REQUIRE_NGINX") == "1" else pytest.skip)(reason)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, port, sites, host_header="$http_host"):
    """Serves each of `sites` under its path. Gives the origin."""
    server = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    location = re.search(r"location .*?}", server, re.DOTALL)[0]
    locations = [
        location.replace("/cards/", f"{path}/").replace("http://127.0.0.1:8000", site.url)
        for path, site in sites.items()
    ]
    for old, new in {
        location: "\n".join(locations),
        "listen 8443": f"listen 127.0.0.1:{port}",
        "cards.example.org": NAME,
        "/etc/nginx": str(folder),
        "$http_host": host_header,
    }.items():
        assert old in server
        server = server.replace(old, new)
    temporary = [
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    ]
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
        f"http {{ access_log off; {' '.join(temporary)}\n{server} }}"
    )
    (folder / "cards.passwords").write_text("{username}:{{PLAIN}}{password}\n".format(**LOGIN))
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout cards.key -out cards.crt -subj"
    subprocess.run([*certify.split(), f"/CN={NAME}"], cwd=folder, check=True, capture_output=True)
    command = [NGINX, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            # nginx writes this file once it listens.
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None
                time.sleep(0.02)
            yield f"https://{NAME}:{port}"
        finally:
            process.terminate()
            process.wait(PATIENCE)


def deal_kuhn(page, home):
    page.goto(home)
    page.click('.tile[data-game="kuhn-poker"]')
    page.wait_for_selector('#setup[data-game="kuhn-poker"]')
    page.select_option("[name=seat-1]", "")
    page.click("#deal")
    invitation = page.input_value("dialog input[data-seat='1']")
    page.keyboard.press("Escape")
    return invitation


@pytest.mark.parametrize(("path", "header"), [("/games/cards", "$http_host"), ("", "$host")])
def test_two_people_play_through_nginx(tmp_path, port, visit, path, header):
    allowed = f"{NAME}:{port}"
    with (
        serve_command(tmp_path / "tables", "--allow-host", allowed) as site,
        nginx(tmp_path, port, {path: site}, header) as origin,
    ):
        # A visitor counts any request that leaves its site's address as a problem.
        outside = SimpleNamespace(url=origin + path)
        host, guest = visit(outside, FRIEND), visit(outside, FRIEND)
        page, missing = host.page, []
        page.on("response", lambda r: r.status == 404 and missing.append(r.url))
        invitation = deal_kuhn(page, outside.url)
        assert invitation.startswith(f"{outside.url}/seat/")
        guest.page.goto(f"{invitation}/")
        assert guest.page.url == invitation
        for person in (host, guest):
            person.make(next(g for g in person.gestures() if g["move"] == "check"))
        with page.expect_download() as download:
            page.click("dialog a[download]")
        assert SavedGame.read(download.value.path()).moves == ("check", "check")
        page.click("#choices >> text=Replay")
        expect(page.locator("#prompt")).to_have_text("Replay: move 0 of 2")
        page.click("#show-rules")
        expect(page.locator("#rules")).to_contain_text("Kuhn")
        page.click("#menu")
        page.click("dialog >> text=All games")
        page.click("#yours a")
        page.wait_for_selector("#felt[data-at='2']")
        page.click("#top a")
        expect(page.locator("#yours a")).to_have_count(1)
        assert missing == []


def test_two_servers_under_one_name_keep_their_own_tables(tmp_path, port, visit):
    with (
        serving(tmp_path / "a", host_names=[NAME]) as first,
        serving(tmp_path / "b", host_names=[NAME]) as second,
        nginx(tmp_path, port, {"/a": first, "/b": second}) as origin,
    ):
        page = visit(SimpleNamespace(url=origin), FRIEND).page
        for path in ("a", "b"):
            deal_kuhn(page, f"{origin}/{path}/")
        for path in ("a", "b"):
            page.goto(f"{origin}/{path}/")
            expect(page.locator("#yours a")).to_have_attribute("href", re.compile(f"/{path}/seat/"))


def test_seats_that_the_browser_stored_for_the_first_release_are_listed(tmp_path, visit):
    with serving(tmp_path) as site:
        token = site.open("kuhn-poker", [None, "random"])
        page = visit(site).page
        page.add_init_script(f"localStorage['rulekit.seats.1'] = JSON.stringify(['{token}'])")
        page.goto(site.url)
        expect(page.locator("#yours a")).to_have_count(1)

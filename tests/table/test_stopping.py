"""The server stops quietly, whatever its pages are doing."""

import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tests.support.table import PATIENCE, serve_command

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

HALF_A_BODY = "POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
DOWNLOADS = "GET /static/seat.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000
SOCKET = (
    "GET /api/seats/{}/socket HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
    "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def stalled(site, request):
    """A connection that sends a request, and then neither reads nor writes."""
    page = socket.socket()
    # Small buffers on both sides, so that little is needed to fill them.
    page.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    page.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)
    page.connect(("127.0.0.1", site.http.base_url.port))
    page.sendall(request.encode())
    return page


@pytest.mark.parametrize(
    "signals",
    [[signal.SIGINT], [signal.SIGTERM], [signal.SIGINT] * 2],
    ids=["int", "term", "twice"],
)
def test_stalled_pages_cause_no_traceback(tmp_path, signals):
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with (
        serve_command(tmp_path, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c) as site,
        ExitStack() as stack,
    ):
        token = site.open("shiesta", [None] * 3)
        stalled(site, HALF_A_BODY).close()
        for request in (HALF_A_BODY, DOWNLOADS, SOCKET.format(token)):
            stack.enter_context(stalled(site, request))
        with site.sit(token) as player:
            for _ in range(30):
                player.send("again")
                player.until("present")
        for number in signals:
            site.process.send_signal(number)
            time.sleep(0.3)  # Two signals at once would count as one.
        _, errors = site.process.communicate(timeout=PATIENCE)
    assert errors.splitlines()[1:] == []

"""The suite ends, and fills no disk, however it is started."""

import errno
import signal
import subprocess
import sys


def test_a_child_process_cannot_write_a_huge_file(tmp_path):
    script = "file = open('huge', 'wb', 0); file.seek(1 << 30); file.write(b'x')"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert f"[Errno {errno.EFBIG}]".encode() in done.stderr


def test_a_clock_is_running_on_this_test():
    assert 0 < signal.getitimer(signal.ITIMER_REAL)[0] <= 300


def test_ctrl_c_tests_pass_in_the_background_under_nohup(pytestconfig):
    test = "tests/simulate/test_simulate.py::test_ctrl_c_waits_for_a_tally_to_be_whole"
    words = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", test]
    done = subprocess.run(
        ["sh", "-c", 'nohup "$@" & wait $!', "sh", *words],
        cwd=pytestconfig.rootpath,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout

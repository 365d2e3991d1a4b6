"""Writing files so that nothing is lost: not to a crash, a full disk or a redirected stream."""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def write_atomically(path: Path, text: str, *, private: bool = False) -> None:
    """Write `text` in UTF-8, as `atomic_file` does. Raises OSError and leaves a file as it was."""
    with atomic_file(path, private=private) as file:
        file.write(text.encode("utf-8", "backslashreplace"))


@contextmanager
def atomic_file(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A file that replaces `path` when the block ends, unless it ends with an exception.

    A symlink is followed. The owner and permissions stay, but a private file can be read by its
    owner only. A pipe, a device or an open stream such as /dev/stdout is added to, not replaced.
    """
    if (descriptor := descriptor_of(path)) is not None:
        if sys.stdout:
            sys.stdout.flush()
        with open(os.dup(descriptor), "wb") as file:
            yield file
        return
    old = _status(path)
    if old and not stat.S_ISREG(old.st_mode):
        with open(path, "wb") as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    with _draft(target, 0o600 if private or old else 0o666) as (draft, file):
        if old and not private:
            _copy_access(target, old, draft)
        yield file
        file.flush()
        os.fsync(file.fileno())
        file.close()
        os.replace(draft, target)


@contextmanager
def reserved(path: Path) -> Iterator[None]:
    """Create `path` for the block to fill, and remove it if that fails. Raises FileExistsError."""
    path.touch(exist_ok=False)
    try:
        yield
    except BaseException:
        path.unlink(missing_ok=True)
        raise


@contextmanager
def writing(path: object, failure: type[Exception]) -> Iterator[None]:
    """Raise an OSError as `failure`, in words and with the file's name. A closed pipe passes."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise failure(f"cannot write to {path}: {error.strerror or error}") from None


def probe(path: Path) -> None:
    """Raise now the OSError that starting to write `path` would raise. It leaves nothing behind."""
    old = _status(path)
    if descriptor_of(path) is None and (old is None or stat.S_ISREG(old.st_mode)):
        # Not `tempfile`, which on Windows answers a PermissionError with 2^31 more attempts.
        with _draft(Path(os.path.realpath(path)), 0o600):
            pass


def descriptor_of(path: Path) -> int | None:
    """The open descriptor that `path` stands for: /dev/fd/3, or wherever the output is going."""
    if os.name != "posix" or (found := _status(path)) is None:
        return None
    while path.is_symlink() and not _names_a_descriptor(path):
        path = path.parent / path.readlink()
    if _names_a_descriptor(path):
        return int(path.name)
    return next((descriptor for descriptor in (1, 2) if _is_open_on(descriptor, found)), None)


def is_standard_output(path: Path) -> bool:
    found = _status(path)
    return found is not None and _is_open_on(1, found)


def _names_a_descriptor(path: Path) -> bool:
    return path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd")


def _is_open_on(descriptor: int, file: os.stat_result) -> bool:
    try:
        return os.path.samestat(os.fstat(descriptor), file)
    except OSError:
        return False


def _status(path: Path) -> os.stat_result | None:
    """None if there is no such file. Raises OSError for a folder, a symlink loop and the like."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(found.st_mode):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    return found


@contextmanager
def _draft(target: Path, mode: int) -> Iterator[tuple[Path, BinaryIO]]:
    # SIGKILL leaves it behind, so it is not hidden, and its name says what it is part of.
    draft = target.with_name(f"{target.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield draft, file
    finally:
        draft.unlink(missing_ok=True)


def _copy_access(source: Path, old: os.stat_result, draft: Path) -> None:
    """As far as the user and the file system allow, and never so that more people can read it."""
    if sys.platform == "win32":
        return
    for owner, group in (-1, old.st_gid), (old.st_uid, -1):
        with suppress(OSError):
            os.chown(draft, owner, group)
    with suppress(OSError):
        if draft.stat().st_gid == old.st_gid:
            shutil.copystat(source, draft)  # With the access control list.
        else:
            draft.chmod(old.st_mode & 0o707)

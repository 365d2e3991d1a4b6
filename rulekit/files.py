"""Writing a file so that a crash leaves either the old content or the new."""

import os
from pathlib import Path


def write_atomically(path: Path, text: str, *, private: bool = False) -> None:
    """Replace `path` with `text` in UTF-8. Raises OSError and leaves `path` as it was.

    A private file can be read by its owner only.
    """
    if path.exists() and not path.is_file() and not path.is_dir():
        # A pipe or a device such as /dev/stdout must be written to, not replaced.
        path.write_text(text, encoding="utf-8")
        return
    target = Path(os.path.realpath(path))
    draft = target.parent / f".rulekit-{os.urandom(6).hex()}.tmp"
    try:
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        with open(os.open(draft, flags, 0o600 if private else 0o666), "wb") as file:
            file.write(text.encode("utf-8", "backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)

"""Decodes a rule file's bytes, in any Unicode encoding that an editor may have used."""

import codecs
import re

from rulekit import limits
from rulekit.diagnostics import Diagnostics, Source, Span

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile(rb"[\x00-\x08]")


def whole_file(name: str) -> Span:
    """The span for a mistake that has no line."""
    return Span(Source(name, ""), 0, 0)


def decode(data: bytes, name: str, diagnostics: Diagnostics) -> Source | None:
    """Reads UTF-8, UTF-16 or UTF-32. Anything else is reported, never guessed at."""
    if len(data) > limits.FILE_BYTES:
        _report_size(name, diagnostics)
        return None
    encoding = _encoding(data)
    if encoding == "utf-8" and _BINARY.search(data[:4096]):
        diagnostics.error(
            "binary-file",
            "this is not a text file",
            whole_file(name),
            "a rule file is YAML, saved as plain text",
        )
        return None
    try:
        return Source(name, _with_plain_line_ends(data.decode(encoding)))
    except UnicodeDecodeError as error:
        source = Source(name, _with_plain_line_ends(data.decode(encoding, "replace")))
        start = len(_with_plain_line_ends(data[: error.start].decode(encoding, "replace")))
        hint = "save the file as UTF-8"
        guess = data[error.start : error.start + 1].decode("cp1252", "ignore")
        if encoding == "utf-8" and guess:
            hint = f"it looks like `{guess}` in Windows-1252; {hint}"
        message = f"the byte 0x{data[error.start]:02X} is not valid {encoding.upper()}"
        diagnostics.error("bad-encoding", message, Span(source, start, start + 1), hint)
        return None


def from_text(text: str, name: str, diagnostics: Diagnostics) -> Source | None:
    """The source for text that is already in memory, under the same size limit as a file."""
    if len(text) > limits.FILE_BYTES:
        _report_size(name, diagnostics)
        return None
    return Source(name, _with_plain_line_ends(text))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, YAML tells UTF-16 by the zero bytes of its first, ASCII, characters.
    if re.match(rb"([\t-~]\0){4}", data):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"(\0[\t-~]){4}", data) else "utf-8"


def _with_plain_line_ends(text: str) -> str:
    # Old DOS tools end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _report_size(name: str, diagnostics: Diagnostics) -> None:
    diagnostics.error(
        "file-too-large",
        f"a rule file may have at most {limits.FILE_BYTES >> 20} MiB, and this one has more",
        whole_file(name),
    )

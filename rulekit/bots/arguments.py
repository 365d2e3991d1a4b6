"""The arguments in a bot's name, as in `my_bots:Policy:path=model.zip:greedy=true`.

Colons need no quotes in a shell and leave commas to separate bots, so a name stays one plain word
in replay commands, CSV cells and the messages to workers. A value is converted, never evaluated.
"""

import inspect
import math
import re
from collections.abc import Callable, Mapping
from inspect import Parameter
from pathlib import Path
from typing import Any

from rulekit.diagnostics import did_you_mean
from rulekit.engine.labels import quoted, read_bool, read_int

# Any other colon belongs to a value, such as `cuda:0` or `C:\models`.
_ARGUMENT = re.compile(r":\s*([^\W\d][\w-]*)\s*=")
_BY_NAME = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
_BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


class WrongArgument(Exception):
    """Its message says what is wrong, without naming the bot."""


def split_arguments(name: str) -> tuple[str, dict[str, str]]:
    """The name without its arguments, and their texts. Raises WrongArgument."""
    bare, *parts = _ARGUMENT.split(name)
    texts: dict[str, str] = {}
    for key, text in zip(parts[::2], parts[1::2], strict=True):
        if key in texts:
            raise WrongArgument(f"{quoted(key)} is given twice")
        if not text.strip():
            raise WrongArgument(f"{quoted(key)} has no value")
        if "," in text:
            raise WrongArgument(f"{quoted(key)} cannot hold a comma, since commas separate bots")
        texts[key] = text.strip()
    return bare, texts


def read_arguments(bot: Callable[..., object], texts: Mapping[str, str]) -> dict[str, object]:
    """Keyword arguments for a class, or for a function after its view and chance.

    Raises WrongArgument for one that is unknown, missing or not of its parameter's type.
    """
    try:
        # A decorator may supply parameters itself, so only the outermost call says what is needed.
        declared, outermost = _parameters(bot, True), _parameters(bot, False)
    except (TypeError, ValueError):  # Native code may have no signature.
        return dict(texts)
    named = {each.name: each for each in declared if each.kind in _BY_NAME}
    takes_any = any(each.kind is Parameter.VAR_KEYWORD for each in declared)
    for key in texts:
        if key not in named and not takes_any:
            hint = did_you_mean(key, list(named)) or "leave it out"
            raise WrongArgument(f"it has no argument {quoted(key)}; {hint}")
    for each in outermost:
        if each.kind in _BY_NAME and each.default is each.empty and each.name not in texts:
            raise WrongArgument(f"it needs `{each.name}`: add `:{each.name}=VALUE` to its name")
    return {key: _value(named[key], text) if key in named else text for key, text in texts.items()}


def _parameters(bot: Callable[..., object], follow_wrapped: bool) -> list[Parameter]:
    found = list(inspect.signature(bot, follow_wrapped=follow_wrapped).parameters.values())
    given = 0 if isinstance(bot, type) else sum(each.kind in _BY_POSITION for each in found[:2])
    return found[given:]


def _read_float(text: str) -> float | None:
    try:
        return None if math.isnan(number := float(text)) else number
    except ValueError:
        return None


_READERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "bool": (read_bool, "true or false"),
    "int": (read_int, "a whole number"),
    "float": (_read_float, "a number"),
    "Path": (Path, "a path"),
}


def _value(parameter: Parameter, text: str) -> object:
    readers = [_READERS[name] for name in _READERS if name in _type_names(parameter)]
    for read, _ in readers:
        if (value := read(text)) is not None:
            return value
    if readers and "str" not in _type_names(parameter):
        wanted = " or ".join(words for _, words in readers)
        raise WrongArgument(f"`{parameter.name}` is {wanted}, not {quoted(text)}")
    return text


def _type_names(parameter: Parameter) -> set[str]:
    """The alternatives of its annotation, which may be a string, or else its default's classes."""
    annotation = parameter.annotation
    if annotation is parameter.empty:
        default = parameter.default
        classes = [bool] if isinstance(default, bool) else type(default).__mro__
        return {each.__name__ for each in classes}
    written = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    union = re.sub(r"^(?:typing\.)?(?:Optional|Union)\[(.*)\]$", r"\1", written)
    # What is left in brackets, as in `list[int]`, is no alternative.
    plain = re.sub(r"\[.*\]", "", union)
    return {part.strip().rpartition(".")[2] for part in re.split(r"[|,]", plain)}

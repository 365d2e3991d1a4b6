"""Finding a user's own bot from `module:name`."""

import importlib
import os
import sys
import traceback
from pathlib import Path
from typing import Any

from rulekit.diagnostics import did_you_mean, printable
from rulekit.errors import BotError

_PACKAGE = str(Path(__file__).resolve().parent.parent) + os.sep


def find_plugin(name: str) -> Any:
    """The callable that `module:name` names. The module may also be in the current folder."""
    module_name, _, attribute = name.rpartition(":")
    module_name = module_name.strip().removesuffix(".py").removeprefix("./").replace("/", ".")
    cannot = f"cannot load the bot `{printable(name)}`"
    if not all(part.isidentifier() for part in f"{module_name}.{attribute.strip()}".split(".")):
        raise BotError(
            f"{cannot}: write it as `module:name`, such as `my_bots:careful`, "
            "or with arguments as `my_bots:Policy:path=model.zip:greedy=true`"
        )
    found = _import(module_name, cannot)
    # An installed module may have the same name as the user's file.
    file = getattr(found, "__file__", None)
    origin = f" ({printable(file)})" if file else ""
    for part in attribute.strip().split("."):
        if not hasattr(found, part):
            callables = [key for key in dir(found) if callable(getattr(found, key, None))]
            hint = did_you_mean(part, [key for key in callables if not key.startswith("_")])
            lacks = f"`{module_name}`{origin} has no `{part}`"
            raise BotError(f"{cannot}: {lacks}" + f"; {hint}" * bool(hint))
        found = getattr(found, part)
    if not callable(found):
        raise BotError(f"{cannot}: it is not a function of a view and a chance")
    return found


def _import(module_name: str, cannot: str) -> Any:
    # Last on the path, so that a file in the folder cannot take the place of an installed module.
    folder = os.getcwd()
    if folder not in sys.path and "" not in sys.path:
        sys.path.append(folder)
    if module_name not in sys.modules:
        importlib.invalidate_caches()
    try:
        return importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        missing = isinstance(error, ModuleNotFoundError) and error.name
        if missing and f"{module_name}.".startswith(f"{missing}."):
            raise BotError(
                f"{cannot}: no module `{module_name}` is installed or in the current folder"
            ) from None
        raise BotError(f"{cannot}: importing it raised {describe_error(error)}") from error


def describe_error(error: BaseException) -> str:
    """An error from a user's code on one line, with the last place in that code."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((_PACKAGE, "<"))]
    where = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
    return printable(f"{type(error).__name__}: {error}".removesuffix(": ") + where)

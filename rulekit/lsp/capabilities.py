"""The editor's declared capabilities, with the protocol's defaults for those that it omits."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import reduce
from typing import Any

from lsprotocol import types

# Every editor knows the completion and symbol kinds of the protocol's first version.
_FIRST_KINDS = range(1, 19)


@dataclass(frozen=True, slots=True)
class Capabilities:
    """A format is None if the editor names none."""

    watches_files: bool = False
    applies_edits: bool = False
    related_information: bool = False
    diagnostic_tags: Collection[int] = ()
    diagnostic_versions: bool = False
    action_literals: bool = False
    preferred_actions: bool = False
    nested_symbols: bool = False
    symbol_kinds: Collection[int] = _FIRST_KINDS
    item_kinds: Collection[int] = _FIRST_KINDS
    item_format: types.MarkupKind | None = None
    hover_format: types.MarkupKind | None = None

    @staticmethod
    def of(client: types.ClientCapabilities) -> "Capabilities":
        def declared(field: str) -> Any:
            return reduce(
                lambda found, name: found and getattr(found, name), field.split("."), client
            )

        def document(field: str) -> Any:
            return declared(f"text_document.{field}")

        def first_choice(field: str) -> types.MarkupKind | None:
            return next(iter(document(field) or ()), None)

        return Capabilities(
            watches_files=bool(declared("workspace.did_change_watched_files.dynamic_registration")),
            applies_edits=bool(declared("workspace.apply_edit")),
            related_information=bool(document("publish_diagnostics.related_information")),
            diagnostic_tags=document("publish_diagnostics.tag_support.value_set") or (),
            diagnostic_versions=bool(document("publish_diagnostics.version_support")),
            action_literals=bool(document("code_action.code_action_literal_support")),
            preferred_actions=bool(document("code_action.is_preferred_support")),
            nested_symbols=bool(document("document_symbol.hierarchical_document_symbol_support")),
            symbol_kinds=document("document_symbol.symbol_kind.value_set") or _FIRST_KINDS,
            item_kinds=document("completion.completion_item_kind.value_set") or _FIRST_KINDS,
            item_format=first_choice("completion.completion_item.documentation_format"),
            hover_format=first_choice("hover.content_format"),
        )

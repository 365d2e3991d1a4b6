"""An editor is sent only what it has said that it can take."""

import pytest
from lsprotocol import types

from tests.support.editor import GAME, changed, running_editor

MISSPELT = changed("top: pile.top", "top: pille.top")
UNUSED = changed("define:\n", "define:\n  spare: 1\n")
EXPRESSION = changed("when: not me.hand", "when: ‸")


@pytest.fixture(scope="module")
def bare():
    with running_editor(capabilities={}) as editor:
        yield editor


def test_related_places_go_into_the_message(bare, file):
    bare.write(file, GAME + "players: 3\n")
    (found,) = bare.diagnostics(file)
    assert found.related_information is None
    assert "\ngame.yaml, line 4: " in found.message


def test_tags_and_versions(editor, bare, file):
    for one, tags in ((editor, [types.DiagnosticTag.Unnecessary]), (bare, [])):
        uri, version = one.write(file, UNUSED), one.version
        assert [list(found.tags or ()) for found in one.diagnostics(file)] == [tags]
        assert one.published[uri].version == (version if tags else None)


def test_symbols_are_flat_and_of_the_first_kinds(editor, bare, file):
    flat = bare.symbols(uri := bare.write(file, GAME))
    containers = {symbol.name: symbol.container_name for symbol in flat}
    assert [containers[name] for name in ("play", "main", "phases")] == ["main", "phases", None]
    assert {symbol.location.uri for symbol in flat} == {uri}
    assert max(symbol.kind for symbol in flat) <= types.SymbolKind.Array
    effects = next(s for s in editor.symbols(editor.write(file, GAME)) if s.name == "effects")
    assert effects.children[0].kind == types.SymbolKind.Event


def test_completions_have_plain_text_and_the_first_kinds(editor, bare, file):
    rich, plain = (
        next(item for item in one.ask("completion", file, EXPRESSION).items if item.label == "pace")
        for one in (editor, bare)
    )
    assert (rich.kind, rich.documentation.kind) == (types.CompletionItemKind.Constant, "markdown")
    assert plain.kind == types.CompletionItemKind.Value
    assert plain.documentation == "How quick the game is."


def test_no_fix_is_offered_that_the_editor_cannot_apply(editor, bare, file):
    assert bare.offered.code_action_provider is True
    assert bare.fixes(bare.write(file, MISSPELT)) == []
    assert list(editor.offered.code_action_provider.code_action_kinds) == ["quickfix"]
    assert [fix.is_preferred for fix in editor.fixes(editor.write(file, MISSPELT))] == [True]


def test_a_fix_is_a_command_for_an_editor_without_code_actions(file):
    edits = []
    with running_editor(capabilities={"workspace": {"applyEdit": True}}) as editor:

        @editor.client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply(params):
            edits.append(params.edit)
            return types.ApplyWorkspaceEditResult(applied=True)

        (fix,) = editor.fixes(uri := editor.write(file, MISSPELT))
        assert fix.command in editor.offered.execute_command_provider.commands
        params = types.ExecuteCommandParams(fix.command, fix.arguments)
        editor.request("workspace/executeCommand", params)
    ((edit,),) = [one.changes[uri] for one in edits]
    assert (editor.split(MISSPELT, edit.range)[1], edit.new_text) == ("pille", "pile")


def test_the_first_choice_of_format_and_no_preferred_fix(file):
    document = {
        "hover": {"contentFormat": ["plaintext", "markdown"]},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
    }
    with running_editor(capabilities={"textDocument": document}) as editor:
        found = editor.ask("hover", file, changed("to pile", "to ‸pile"))
        assert found.contents.kind == "plaintext"
        assert [fix.is_preferred for fix in editor.fixes(editor.write(file, MISSPELT))] == [None]

import pytest
import yaml

from rulekit.syntax.yaml import events


@pytest.fixture(params=["libyaml", "python"])
def either_parser(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> None:
    """Runs a test with each of PyYAML's parsers."""
    if request.param == "python":
        monkeypatch.setattr(events, "parser_class", lambda: yaml.BaseLoader)
    elif events.parser_class() is yaml.BaseLoader:
        pytest.skip("PyYAML was built without libyaml")

import json
from collections.abc import Callable
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from auditor.documents.document import Sentence
from auditor.meaning.interpret import interpret
from auditor.premise import Premise
from grammars.reading.notation import parse_reading


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("NL_AUDIT_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(scope="session")
def validate_json() -> Callable[[object], None]:
    """Checks the output of `check` or `ask` against the schema in the manual."""
    manual = (Path(__file__).parent.parent / "docs" / "reports.md").read_text(encoding="utf-8")
    schema = json.loads(manual.partition("```json\n")[2].partition("```")[0])
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema).validate


@pytest.fixture(scope="session")
def premise_of():
    def make(reading, number=1, document="policy.txt"):
        """A reading may start with its clause number. Sentences lie far apart unless numbered as neighbours."""
        label, _, tagged = reading.partition("<")
        text = parse_reading(f"<{tagged}").text
        sentence = Sentence(f"s{number}", document, text, text, "", "", number, number, None, label.strip(), (), number)
        return Premise(sentence, f"<{tagged}")

    return make


@pytest.fixture(scope="session")
def meaning_of(premise_of):
    return lambda reading: interpret(premise_of(reading))

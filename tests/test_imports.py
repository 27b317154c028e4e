"""Which folder may import which."""

import ast
from collections.abc import Iterator
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ENTRY_POINT = ROOT / "auditor" / "cli" / "main.py"
MAY_IMPORT = {
    "grammars": set(),
    "models": {"grammars"},
    "auditor": {"grammars", "models"},
    "screens": {"auditor", "grammars"},
}


def imported_packages(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    forbidden = MAY_IMPORT.keys() - MAY_IMPORT[package] - {package}
    if package != "screens":
        forbidden.add("textual")
    found = {(path, name) for path in (ROOT / package).rglob("*.py") for name in imported_packages(path)}
    assert {(path, name) for path, name in found if name in forbidden} <= {(ENTRY_POINT, "screens")}


def test_the_public_names_resolve():
    import auditor

    assert [getattr(auditor, name).__name__ for name in auditor.__all__] == auditor.__all__
    assert not hasattr(auditor, "Worker")

import pytest


@pytest.fixture
def document(tmp_path):
    (tmp_path / "papers").mkdir()
    path = tmp_path / "papers" / "policy.txt"
    path.write_text("1. Guests must sign the book and\nthey must wear a badge.\n\n2. Staff may park. Staff must pay.\n")
    return path

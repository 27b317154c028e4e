"""Removes what a reader of the page does not see."""

import re
import unicodedata

SOFT_HYPHEN = "\xad"
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]"
)
# Not NFKC throughout, which would turn 10² into 102.
_LIGATURES_AND_WIDE_FORMS = re.compile("[\ufb00-\ufb06\uff01-\uff5e]")
_PLAIN_PUNCTUATION = str.maketrans("‘’‚‛ʼ“”„‟‐‑−", "'''''\"\"\"\"---")


def clean(text: str) -> str:
    text = _LIGATURES_AND_WIDE_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def plain_punctuation(text: str) -> str:
    """Straightens quotes and hyphens, and keeps every offset."""
    return text.translate(_PLAIN_PUNCTUATION)

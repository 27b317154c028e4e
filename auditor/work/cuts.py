"""The user's splits and merges, applied to the splitter's sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from auditor.documents import Document, Sentence, lead_ins
from auditor.documents.capitals import Spellings
from auditor.documents.cleaning import plain_punctuation
from auditor.guidance import Cut


class Recut(NamedTuple):
    sentences: list[Sentence]
    unused: list[Cut]


def split_before(sentence: Sentence, word: int) -> Cut:
    words = sentence.own_text.split()
    return Cut((sentence.own_text,), (" ".join(words[:word]), " ".join(words[word:])))


def merge(first: Sentence, second: Sentence) -> Cut:
    return Cut((first.own_text, second.own_text), (f"{first.own_text} {second.own_text}",))


def record(cuts: list[Cut], cut: Cut) -> None:
    """A cut that reverses an earlier one cancels it."""
    if (reverse := Cut(cut.after, cut.before)) in cuts:
        cuts.remove(reverse)
    else:
        cuts[:] = [*(other for other in cuts if other != cut), cut]


def apply_cuts(sentences: list[Sentence], cuts: Sequence[Cut], documents: Sequence[Document]) -> Recut:
    if not cuts:
        return Recut(sentences, [])
    sentences, unused = list(sentences), []
    by_name = {document.name: document for document in documents}
    for cut in cuts:
        starts = [index for index, sentence in enumerate(sentences) if sentence.own_text == cut.before[0]]
        used = False
        for start in reversed(starts):
            old = sentences[start : start + len(cut.before)]
            if tuple(one.own_text for one in old) == cut.before and old[0].document == old[-1].document:
                sentences[start : start + len(old)] = _pieces(old, cut.after, by_name[old[0].document])
                used = True
        unused += [] if used else [cut]
    return Recut([replace(one, id=f"s{number}") for number, one in enumerate(sentences, 1)], unused)


def _pieces(old: Sequence[Sentence], texts: Sequence[str], document: Document) -> Iterator[Sentence]:
    whole = replace(old[0], end_line=old[-1].end_line)
    spellings = Spellings(one.own_text for one in old)
    block = document.blocks[min(whole.block, len(document.blocks) - 1)]
    offset = block.text.find(" ".join(texts))
    for own_text in texts:
        text = lead_ins.joined(whole.lead_in, spellings.calm(plain_punctuation(own_text)), whole.list_condition)
        piece = replace(whole, text=text, own_text=own_text)
        if offset >= 0:  # else the words span blocks, and each piece keeps the lines of the whole
            first, last = block.place_at(offset), block.place_at(offset + len(own_text) - 1)
            piece = replace(piece, line=first.line, end_line=last.line, page=first.page)
            offset += len(own_text) + 1
        yield piece

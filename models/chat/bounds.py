"""The bound step: whether a number in a phrase is a limit, picks out some things, or only names one."""

from grammars.reading.notation import Segment
from models.chat import steps
from models.chat.asking import Asker
from models.chat.words import DETERMINERS, PREPOSITIONS, Span, Words, bare, is_amount, word_class

_OPENERS = PREPOSITIONS | word_class(
    "no not more less fewer longer shorter larger smaller heavier older younger aged exceeding costing weighing every"
)


def read_bounds(asker: Asker, words: Words, tag: str, is_subject: bool = False) -> list[Segment]:
    """The phrase under `tag`, with its amount split off where it has one."""
    whole = [Span(0, len(words), tag).segment(words)]
    number = next((at for at, word in enumerate(words) if is_amount(word)), None)
    if number is None:
        return whole
    starts = [at for at in range(1, number + 1) if bare(words[at]) in _OPENERS and _is_noun(words[at - 1])]
    amounts = [Span(start, len(words)) for start in starts]
    if not is_subject:
        # In an object the amount may stand before what it counts: "up to five | books".
        amounts += [Span(0, end) for end in range(len(words) if tag == "how" else number + 1, len(words) + 1)]
    if not amounts:
        return whole
    answer = asker.ask(steps.BOUND, words)
    start, end, _ = answer.choice("amount", {span.text(words): span for span in amounts})
    uses = {"limit": "limit", "label": ""} | ({"filter": "sized"} if start else {})
    if not (use := answer.choice("use", uses)):
        return whole
    pieces = (Span(0, start, tag), Span(start, end, use), Span(end, len(words), tag))
    return [piece.segment(words) for piece in pieces if piece.start < piece.end]


def _is_noun(word: str) -> bool:
    return bare(word) not in _OPENERS | DETERMINERS

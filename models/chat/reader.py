"""Reading sentences with a chat model that has had no training on the notation."""

from collections.abc import Iterator, Sequence
from itertools import islice

from grammars.reading.constraint import TAG_CHARACTERS, TaggingParser
from grammars.reading.notation import build_tree, print_reading
from models.chat.asking import Asker, TooLongError
from models.chat.force import has_binding_words
from models.chat.parser import Parser
from models.reader.engine import Engine
from models.reader.transcript import Request, Tagged, shown_words

# Bounds the depth of the recursion, and the questions that one sentence can cost.
MOST_WORDS = 200


class ChatReader:
    def __init__(self, engine: Engine) -> None:
        self._asker = Asker(engine)

    def read(self, requests: Sequence[Request]) -> Iterator[Tagged]:
        """Yield one result for each request. Each is read alone, so none depends on the others."""
        return map(self._read, requests)

    def _read(self, request: Request) -> Tagged:
        words = tuple(word[1:] for word in shown_words(request.text))
        if not 0 < len(words) <= MOST_WORDS:
            return Tagged(request, None, 0.0)
        is_lead_in = request.text.endswith(":")
        may_skip = request.may_skip and (is_lead_in or not has_binding_words(words))
        may_skip = TAG_CHARACTERS["skip"] in TaggingParser.for_sentence(request.text, may_skip).get_allowed_characters()
        self._asker.confidence = 1.0
        try:
            segments = Parser(self._asker).sentence(words, may_skip)
        except TooLongError:
            return Tagged(request, None, 0.0)
        written = iter(request.text.split())
        restored = [one._replace(words=" ".join(islice(written, len(one.words.split())))) for one in segments]
        return Tagged(request, print_reading(build_tree(restored)), self._asker.confidence)

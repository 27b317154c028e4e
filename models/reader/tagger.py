"""Reading sentences with the fine-tuned model."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from lmformatenforcer import TokenEnforcer, TokenEnforcerTokenizerData

from grammars.reading.constraint import MOST_TAGS_IN_A_ROW, NEXT_WORD, TAG_CHARACTERS, TaggingParser
from grammars.reading.notation import Segment, build_tree, print_reading
from models.reader.engine import CONTEXT_TOKENS, Engine, Job
from models.reader.transcript import ADDED_TOKENS, CHOICES, GO_ON, Request, Tagged, shown_words

# Logits move a little with the batch's shape. A closer call than this is made again alone, where they do not.
NEAR_TIE = 0.25


class _Attempt(NamedTuple):
    tagged: Tagged
    margin: float


class Tagger:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._first_added = engine.vocabulary_size - len(ADDED_TOKENS)
        alphabet = [TAG_CHARACTERS.get(choice, NEXT_WORD) for choice in CHOICES]
        self._choices = TokenEnforcerTokenizerData(
            [(index, character, True) for index, character in enumerate(alphabet)],
            lambda indices: "".join(alphabet[index] for index in indices),
            eos_token_id=len(CHOICES),
            use_bitmask=False,
            vocab_size=len(CHOICES),
        )
        self._masks: dict[object, object] = {}

    def read(self, requests: Sequence[Request]) -> Iterator[Tagged]:
        """Yield one result for each request, as it finishes."""
        jobs = []
        for request in requests:
            job, size = self._job(request)
            if size <= CONTEXT_TOKENS:
                jobs.append((job, size))
            else:
                yield Tagged(request, None, 0.0)
        close_calls = []
        for tagged, margin in self._engine.run(jobs):
            if margin < NEAR_TIE and len(jobs) > 1:
                close_calls.append(tagged.request)
            else:
                yield tagged
        for request in close_calls:
            yield from self.read([request])

    def _job(self, request: Request) -> tuple[Job[_Attempt], int]:
        words = [self._engine.tokenize(word) for word in shown_words(request.text)]
        return self._tag(request, words), 2 * sum(map(len, words)) + MOST_TAGS_IN_A_ROW * len(words) + 1

    def _tag(self, request: Request, words: list[list[int]]) -> Job[_Attempt]:
        enforcer = TokenEnforcer(self._choices, TaggingParser.for_sentence(*request))
        enforcer.allowed_token_cache = self._masks
        chosen: list[int] = []
        segments: list[Segment] = []
        confidence, margin = 1.0, float("inf")
        feed = [token for word in words for token in word] + [self._first_added + len(CHOICES)]
        for word, tokens in zip(request.text.split(), words, strict=True):
            feed += tokens
            while True:
                allowed = enforcer.get_allowed_tokens(chosen).allowed_tokens
                choice = allowed[0]
                if len(allowed) > 1:  # a forced choice costs no step: its tokens join the next feed
                    scores = (yield feed)[self._first_added :][allowed]
                    runner_up, best = np.argsort(scores)[-2:]
                    choice, feed = allowed[best], []
                    confidence = min(confidence, 1 / float(np.exp(scores - scores[best]).sum()))
                    margin = min(margin, float(scores[best] - scores[runner_up]))
                chosen.append(choice)
                if CHOICES[choice] == GO_ON:
                    break
                segments.append(Segment(CHOICES[choice], ""))
                feed.append(self._first_added + choice)
            segments[-1] = segments[-1]._replace(words=f"{segments[-1].words} {word}".lstrip())
        return _Attempt(Tagged(request, print_reading(build_tree(segments)), confidence), margin)

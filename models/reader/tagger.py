"""Reading sentences with the fine-tuned model."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from lmformatenforcer import TokenEnforcer, TokenEnforcerTokenizerData

from grammars.reading.constraint import MOST_TAGS_IN_A_ROW, NEXT_WORD, TAG_CHARACTERS, TaggingParser
from grammars.reading.notation import Segment, build_tree, print_reading
from models.reader.engine import CONTEXT_TOKENS, Engine, Job
from models.reader.transcript import ADDED_TOKENS, CHOICES, GO_ON, Request, Tagged, shown_words

# Logits move by up to about 0.12 with the batch's shape. A closer call than this is made again alone.
NEAR_TIE = 0.2
# A skipped rule hides its conflicts, while a greeting that is read does little harm. So a skip must win by this much.
_HANDICAPS = np.array([2.0 * (choice == "skip") for choice in CHOICES])


class Tagger:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        (self._first_added,) = engine.tokenize(ADDED_TOKENS[0], special=True)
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
            words = [self._engine.tokenize(word) for word in shown_words(request.text)]
            size = 2 * sum(map(len, words)) + MOST_TAGS_IN_A_ROW * len(words) + 1
            if size <= CONTEXT_TOKENS:
                jobs.append((self._tag(request, words), size))
            else:
                yield Tagged(request, None, 0.0)
        # Longest first, so that the batch stays full to the end.
        yield from self._engine.run(sorted(jobs, key=lambda job: -job[1]))

    @cached_property
    def _referee(self) -> Engine:
        return self._engine.twin()

    def _tag(self, request: Request, words: list[list[int]]) -> Job[Tagged]:
        enforcer = TokenEnforcer(self._choices, TaggingParser.for_sentence(*request))
        enforcer.allowed_token_cache = self._masks
        chosen: list[int] = []
        segments: list[Segment] = []
        confidence, fed = 1.0, 0
        transcript = [token for word in words for token in word] + [self._first_added + len(CHOICES)]
        for word, tokens in zip(request.text.split(), words, strict=True):
            transcript += tokens
            while True:
                allowed = enforcer.get_allowed_tokens(chosen).allowed_tokens
                choice = allowed[0]
                if len(allowed) > 1:  # a forced choice costs no step: its tokens join the next feed
                    scores = (yield transcript[fed:])[self._first_added :][allowed]
                    if np.ptp(np.sort(scores - _HANDICAPS[allowed])[-2:]) < NEAR_TIE:
                        scores = self._referee.afresh(transcript)[self._first_added :][allowed]
                    best = (scores - _HANDICAPS[allowed]).argmax()
                    choice, fed = allowed[best], len(transcript)
                    confidence = min(confidence, 1 / float(np.exp(scores - scores[best]).sum()))
                chosen.append(choice)
                if CHOICES[choice] == GO_ON:
                    break
                segments.append(Segment(CHOICES[choice], ""))
                transcript.append(self._first_added + choice)
            segments[-1] = segments[-1]._replace(words=f"{segments[-1].words} {word}".lstrip())
        return Tagged(request, print_reading(build_tree(segments)), confidence)

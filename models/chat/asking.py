"""Questions to the model. An answer is a run of lines, each one of a closed set under lm-format-enforcer."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, partial

import numpy as np
from lmformatenforcer import StringParser, TokenEnforcer, TokenEnforcerTokenizerData, UnionParser

from models.chat.steps import STEPS, Step
from models.chat.template import continuation, frame
from models.chat.words import Words
from models.reader.engine import CONTEXT_TOKENS, Engine, Logits

_END = -1


class TooLongError(Exception):
    """The question and its answer do not fit in the model's context."""


class Asker:
    def __init__(self, engine: Engine) -> None:
        self.confidence = 1.0
        """The probability of the least sure choice since this was last set."""
        self._engine = engine
        self._frames = {step: frame(engine, step) for step in STEPS}
        self._prefix = cache(lambda step: engine.remember(self._frames[step].before_question))
        self._fed: tuple[Step | None, list[int]] = (None, [])

    def ask(self, step: Step, words: Words) -> Answer:
        """Runs nothing: the model is called only where an answer can go more than one way."""
        tokenize = partial(continuation, self._engine)
        return Answer(tokenize(" ".join(words)) + self._frames[step].before_answer, tokenize, partial(self._best, step))

    def _best(self, step: Step, tokens: list[int], allowed: list[int]) -> int:
        scores = np.nan_to_num(self._logits(step, tokens)[allowed]).astype(np.float64)
        self.confidence = min(self.confidence, 1 / float(np.exp(scores - scores.max()).sum()))
        return allowed[int(scores.argmax())]

    def _logits(self, step: Step, tokens: list[int]) -> Logits:
        if len(self._frames[step].before_question) + len(tokens) > CONTEXT_TOKENS:
            raise TooLongError
        last_step, fed = self._fed
        self._fed = (None, [])  # in case the engine fails
        if last_step != step or tokens[:-1][: len(fed)] != fed:
            self._engine.resume(self._prefix(step))
            fed = []
        logits = self._engine.feed(tokens[len(fed) :])
        self._fed = (step, tokens)
        return logits


class Answer:
    def __init__(
        self, tokens: list[int], tokenize: Callable[[str], list[int]], best: Callable[[list[int], list[int]], int]
    ) -> None:
        self._tokens, self._tokenize, self._best = tokens, tokenize, best

    def line[Meant](self, options: Mapping[str, Meant]) -> Meant:
        """Has the model write one of the lines to its end, and returns what that line stands for."""
        meanings = {_spelled(self._tokenize(f"{text}\n")): meant for text, meant in options.items()}
        enforcer = _one_of(meanings)
        written: list[int] = []
        while _END not in (allowed := sorted(enforcer.get_allowed_tokens(written).allowed_tokens)):
            written.append(self._best(self._tokens + written, allowed) if len(allowed) > 1 else allowed[0])
        self._tokens = self._tokens + written
        return meanings[_spelled(written)]

    def choice[Meant](self, label: str, options: Mapping[str, Meant]) -> Meant:
        return self.line({f"{label}: {text}": meant for text, meant in options.items()})

    def end_of(self, label: str, words: Words, start: int, ends: Iterable[int]) -> int:
        """Has the model quote the words from `start` to one of the `ends`."""
        return self.choice(label, {" ".join(words[start:end]): end for end in ends})


def _spelled(tokens: Iterable[int]) -> str:
    """One character a token, so that any script and any tokenizer are constrained alike."""
    return "".join(map(chr, tokens))


def _one_of(lines: Collection[str]) -> TokenEnforcer:
    alphabet = [(ord(character), character, True) for character in set("".join(lines))]
    vocabulary = TokenEnforcerTokenizerData(alphabet, _spelled, _END, use_bitmask=False, vocab_size=max(alphabet)[0])
    return TokenEnforcer(vocabulary, UnionParser([StringParser(line) for line in lines]))

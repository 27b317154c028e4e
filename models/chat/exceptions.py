"""The exception step: phrases that carve a case out of a rule, or rank it against another."""

from models.chat import steps
from models.chat.asking import Asker
from models.chat.words import Span, Words, follows_pause, is_free, matches, next_conjunct

_KINDS = {
    "except|excluding|other than|apart from|save for": {"exception": "except", "other rule wins": "yields"},
    "notwithstanding|despite|regardless of": {"this rule wins": "despite", "detail": "how"},
    "subject to": {"other rule wins": "yields", "detail": ""},
    "without": {"exception": "except", "detail": ""},
}


def read_exceptions(asker: Asker, words: Words, taken: list[Span], negated: bool) -> list[Span]:
    found: list[Span] = []
    for pattern, kinds in _KINDS.items():
        for opener in matches(pattern, words):
            others = [*taken, *found]
            stop = min([other.start for other in others if other.start > opener.start], default=len(words))
            stop = min(stop, next_conjunct(words, opener.start)) if negated else stop
            if opener.end >= stop or not is_free(opener, others):
                continue
            ends = range(opener.end + 1, stop + 1)
            pauses = [end for end in ends if follows_pause(words, end)]
            answer = asker.ask(steps.EXCEPTION, words)
            end = answer.end_of("phrase", words, opener.start, [*pauses, stop] if opener.start else pauses or ends)
            if tag := answer.choice("kind", kinds):
                found.append(Span(opener.start, end, tag))
    return found

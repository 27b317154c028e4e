"""The negation step: which word negates, and how far it reaches."""

from grammars.reading import tags
from grammars.reading.notation import Segment
from models.chat import steps
from models.chat.asking import Asker
from models.chat.force import force_candidates
from models.chat.setting import Setting
from models.chat.words import Span, Words, bare, is_free, matches

SUBJECT = "subject"
_DENIAL = "(?<=^ )(?:it is (?:not true|not the case|false|untrue) that|not(?= (?:all|every\\w*) ))"
_NO_SUBJECT = "(?<=^ )(?:no|neither|none of)"
_NOT = "(?:(?:do|does|did) )?not|no longer|no|never|neither|\\w+n't"
_BOUND = "not? (?:\\w+er|more|less) than|not (?:exceeding|to exceed|limited to)"


def negations(words: Words, setting: Setting) -> list[Span]:
    """Negating words that belong to no force and no bound, each with the widest tag it could take."""
    taken = [*force_candidates(words), *matches(_BOUND, words)]
    patterns = {"not": _NOT}
    if not (setting.has_subject or setting.negated or setting.in_relative):
        patterns = {"deny": _DENIAL, SUBJECT: _NO_SUBJECT} | patterns
    found: list[Span] = []
    for tag, pattern in patterns.items():
        for span in matches(pattern, words):
            if is_free(span, [*taken, *found]) and (tag == "not" or span.end < len(words)):
                found.append(span._replace(tag=tag))
    return found


def read_negation(asker: Asker, words: Words, candidates: list[Span]) -> Span | None:
    """None where the word negates only a detail; it then stays in its phrase, and the sentence is `partial`."""
    answer = asker.ask(steps.NEGATION, words)
    span = answer.choice("words", {span.text(words): span for span in reversed(candidates)})
    if span.tag != "not":
        return span
    return answer.choice("denies", {"the verb": span, "a detail": None})


def confine_denials(segments: list[Segment]) -> list[Segment]:
    """`<deny>` reaches to the end of its part. "It is not true that" means this, but "Not all" stops at an "and"."""
    confined, denial, depth = list(segments), None, 0
    has_conditions = any(segment.tag in tags.PART_JOINS for segment in segments)
    for at, segment in enumerate(segments):
        depth += (segment.tag in tags.RELATIVES) - (segment.tag == "end")
        if segment.tag == "deny" and bare(segment.words) == "not":
            denial = at if denial is None else denial
        elif segment.tag == "new":
            denial = None
        elif segment.tag == "and" and denial is not None and not depth:
            if has_conditions:  # <new> would cut the next clause off from them, so the reading is left `partial`
                return [one._replace(tag="aside") if one.tag == "deny" else one for one in segments]
            confined[at], denial = segment._replace(tag="new"), None
    return confined

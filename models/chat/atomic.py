"""The atomic step: who does what to what, and how."""

from grammars.reading import tags
from grammars.reading.notation import Segment
from models.chat import steps
from models.chat.asking import Asker
from models.chat.bounds import read_bounds
from models.chat.exceptions import read_exceptions
from models.chat.force import is_command, read_force
from models.chat.phrases import Clause
from models.chat.setting import Setting
from models.chat.words import ADDING, BE, CONJUNCTIONS, Span, Words, bare, is_free, matches

_TAGS = {"verb": "do", "object": "what", "detail": "how", "doer": "who", "remark": "aside"}
_MARK_LABELS = dict.fromkeys(tags.MODES, "modal") | dict.fromkeys(("except", "despite", "yields"), "exception")
_MARK_LABELS |= {"not": "negation", "only": "focus", "either": "focus", "how": "detail"}
_DEFINING = {"means": "means", "mean": "means", "includes": "includes"}


def read_atomic(asker: Asker, words: Words, setting: Setting, marks: list[Span]) -> tuple[list[Segment], Words]:
    """One clause, and the words after a conjunction at which the model ended it."""
    marks = marks + read_force(asker, words, setting, marks)
    negated = setting.negated or any(mark.tag == "not" for mark in marks)
    marks += read_exceptions(asker, words, marks, negated)
    for tag, pattern in (("only", "only|solely|exclusively"), ("either", "either")):
        marks += [span._replace(tag=tag) for span in matches(pattern, words) if is_free(span, marks)]

    clause = Clause(words, setting, marks, negated)
    answer = asker.ask(steps.ATOMIC, words)
    while clause.at < len(words) and not clause.has("link"):
        lines = {f"{_MARK_LABELS.get(span.tag, span.tag)}: {span.text(words)}": span for span in clause.options()}
        clause.phrases.append(answer.line(lines))

    segments = _segments(asker, clause)
    has_subject = setting.has_subject or clause.has("subject") or any(one.tag in tags.WHO for one in segments)
    may_command = setting.may_command and clause.has("verb") and not (has_subject or negated or clause.has(*tags.MODES))
    if may_command and is_command(asker, words):
        segments.insert(next(at for at, one in enumerate(segments) if one.tag in tags.VERBS), Segment("must", ""))
    return segments, words[clause.at :]


def subject_tag(predicate: list[Segment]) -> str:
    """The subject of a passive, or of a bare "is not allowed", is the thing acted on."""
    own = predicate[: next((at for at, one in enumerate(predicate) if one.tag in tags.CLAUSE_JOINS), len(predicate))]
    verb = [bare(word) for one in own if one.tag in tags.VERBS for word in one.words.split()]
    if verb:
        return "what" if BE.intersection(verb[:-1]) and not verb[-1].endswith("ing") else "who"
    return (
        "what" if any(one.tag in tags.MODES for one in own) and not any(one.tag in tags.WHAT for one in own) else "who"
    )


def _segments(asker: Asker, clause: Clause) -> list[Segment]:
    # Not `clause.negated`: the model may have ended the clause before it came to the negation.
    negated = clause.has("not") or (clause.setting.negated and not clause.has(*tags.MODES))
    segments: list[Segment] = []
    subject, listed, in_predicate, in_subject = None, "", False, False
    for index, phrase in enumerate(clause.phrases):
        words = clause.words[phrase.start : phrase.end]
        is_subject = phrase.tag == "subject" or (phrase.tag == "name" and not in_predicate)
        in_subject = is_subject or (in_subject and phrase.tag == "also")
        if is_subject:
            subject, listed = len(segments), "who"
            segments += read_bounds(asker, words, "who:name" if phrase.tag == "name" else "who", is_subject=True)
        elif phrase.tag == "also":
            segments += _item(words, _list_tag(clause, index), listed, negated and not in_subject)
        elif phrase.tag == "link":
            segments.append(Segment("and" if bare(words[0]) in ADDING else "or", words[0]))
        else:
            listed = "what:name" if phrase.tag == "name" else _TAGS.get(phrase.tag, phrase.tag)
            is_last = index + 1 == len(clause.phrases) or clause.phrases[index + 1].tag != "also"
            tag = _DEFINING.get(bare(words[-1]), listed) if listed == "do" and is_last else listed
            segments += read_bounds(asker, words, tag) if tag in ("what", "how") else [Segment(tag, " ".join(words))]
        in_predicate |= phrase.tag in ("verb", *tags.MODES)
    if subject is not None:
        tag = segments[subject].tag.replace("who", subject_tag(segments[subject + 1 :]))
        segments[subject] = segments[subject]._replace(tag=tag)
    return segments


def _list_tag(clause: Clause, index: int) -> str:
    """An item takes the conjunction that closes its list."""
    openers = (bare(clause.words[phrase.start]) for phrase in clause.phrases[index:] if phrase.tag == "also")
    return "also" if next((word for word in openers if word in CONJUNCTIONS), "and") in ADDING else "alt"


def _item(words: Words, tag: str, listed: str, negated: bool) -> list[Segment]:
    if tag == "alt" or not negated or listed == "except":
        return [Segment(tag, " ".join(words))]
    # As a list item it would make "not (A and B)". Each conjunct gets a negation of its own, or none after "but".
    joiner = words[0] if bare(words[0]) in ADDING and words[1:] else ""
    negation = [] if bare(joiner) == "but" else [Segment("not", "")]
    return [Segment("and", joiner), *negation, Segment(listed, " ".join(words[bool(joiner) :]))]

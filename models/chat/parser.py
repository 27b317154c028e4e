"""The recursion: the selector names the outermost form, its step splits it, and each part is read the same way."""

from grammars.reading import tags
from grammars.reading.notation import Segment
from models.chat import steps
from models.chat.asking import Asker
from models.chat.atomic import read_atomic, subject_tag
from models.chat.bounds import read_bounds
from models.chat.logical import Split, connectives, read_split
from models.chat.negation import SUBJECT, confine_denials, negations, read_negation
from models.chat.quantified import group_ends, read_quantified
from models.chat.setting import Setting
from models.chat.words import Span, Words, bare


class Parser:
    """Every call of `_part` is on fewer words than the one above it, and on at least one."""

    def __init__(self, asker: Asker) -> None:
        self._asker = asker

    def sentence(self, words: Words, may_skip: bool) -> list[Segment]:
        return confine_denials(self._part(words, Setting(), may_skip))

    def _part(self, words: Words, setting: Setting, may_skip: bool = False) -> list[Segment]:
        links, ends, negating = connectives(words, setting), group_ends(words, setting), negations(words, setting)
        # "Atomic" is never offered beside a loose negation or an "if", which it would bury in a phrase.
        undivided = ["quantified"] * bool(ends) + ["negated" if negating else "atomic"]
        forms = ["logical"] if links and links[0].is_certain else ["logical"] * bool(links) + undivided
        form = self._select(words, ["no rule"] * may_skip + forms)
        if form == "no rule":
            return [Segment("skip", " ".join(words))]
        if form == "logical":
            if split := read_split(self._asker, words, links):
                return self._logical(words, split, setting)
            form = self._select(words, undivided)
        if form == "quantified":
            return self._quantified(words, ends, setting)
        if form == "negated" and (negation := read_negation(self._asker, words, negating)):
            return self._negated(words, negation, setting)
        return self._atomic(words, setting, [])

    def _select(self, words: Words, forms: list[str]) -> str:
        return self._asker.ask(steps.SELECTOR, words).choice("form", {steps.FORM_NAMES[form]: form for form in forms})

    def _logical(self, words: Words, split: Split, setting: Setting) -> list[Segment]:
        segments = self._part(split.before, setting) if split.before else []
        after = Setting(may_command=split.link.tag == "new", in_relative=setting.in_relative)
        segments += [split.link.segment(words), *self._part(split.after, after)]
        if split.then or split.rest:
            segments.append(Segment("then", " ".join(split.then)))
        if split.rest:
            segments += self._part(split.rest, Setting(may_command=setting.may_command and not split.before))
        return segments

    def _quantified(self, words: Words, ends: list[int], setting: Setting) -> list[Segment]:
        group, mark, relative, claim = read_quantified(self._asker, words, ends)
        predicate = self._part(claim, setting._replace(has_subject=True))
        only = [Segment("only", group[0])] if bare(group[0]) == "only" and group[1:] else []
        subject = read_bounds(self._asker, group[len(only) :], subject_tag(predicate) + mark, is_subject=True)
        if not relative:
            return [*only, *subject, *predicate]
        # A relative clause hangs on a noun, never on a <limit>.
        if subject[-1].tag == "limit":
            subject[-1] = subject[-1]._replace(tag="sized")
        description = self._part(relative[1:], Setting(may_command=False, has_subject=True, in_relative=True))
        pronoun = Segment("whom" if subject_tag(description) == "what" else "that", relative[0])
        return [*only, *subject, pronoun, *description, Segment("end", ""), *predicate]

    def _negated(self, words: Words, negation: Span, setting: Setting) -> list[Segment]:
        if negation.tag == "not":
            return self._atomic(words, setting, [negation])
        rest = self._part(words[negation.end :], setting._replace(may_command=False, negated=negation.tag == SUBJECT))
        if negation.tag == SUBJECT:  # the "No" of "No guest may" is part of the force
            negation = negation._replace(tag=_own_force(rest) or "not")
        return [negation.segment(words), *rest]

    def _atomic(self, words: Words, setting: Setting, marks: list[Span]) -> list[Segment]:
        segments, rest = read_atomic(self._asker, words, setting, marks)
        following = Setting(may_command=False, in_relative=setting.in_relative)
        return segments + (self._part(rest, following) if rest else [])


def _own_force(segments: list[Segment]) -> str:
    """The force of the first clause, outside its relative clauses."""
    depth = 0
    for tag, _, _ in segments:
        depth += (tag in tags.RELATIVES) - (tag == "end")
        if not depth and tag in (*tags.MODES, *tags.CLAUSE_JOINS, *tags.PART_JOINS, "new"):
            return tag if tag in tags.MODES else ""
    return ""

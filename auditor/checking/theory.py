"""All that the documents say, with the user's guidance applied."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from auditor.checking.facts import Facts
from auditor.checking.references import directly_follows, points_to
from auditor.checking.retrieval import RuleIndex, SentenceIndex
from auditor.documents.document import Sentence
from auditor.guidance import Guidance
from auditor.linking.language import Language
from auditor.linking.matcher import Matcher
from auditor.meaning.interpret import interpret
from auditor.meaning.nouns import name_of
from auditor.meaning.pronouns import with_antecedents
from auditor.meaning.rules import Definition, Rule
from auditor.meaning.words import content
from auditor.premise import Premise
from auditor.results import Link

_MOST_MEMBERS = 6


@dataclass(frozen=True)
class Stated:
    sentence: Sentence
    rule: Rule


@dataclass(frozen=True)
class Term:
    """A phrase of which a sentence says what falls under it."""

    stems: frozenset[str]
    text: str
    """That sentence's."""
    members: tuple[str, ...]
    is_explicit: bool
    """It says "means" or "includes", and not just "is"."""


@dataclass(frozen=True)
class Background:
    """All that can change how two rules compare, other than the rules themselves."""

    definitions: tuple[tuple[str, Definition], ...]
    """Each with its sentence's text."""
    accepted: frozenset[Link]
    rejected: frozenset[Link]

    @cached_property
    def definitions_by_term(self) -> dict[str, list[tuple[str, Definition]]]:
        by_term = defaultdict(list)
        for text, definition in self.definitions:
            by_term[name_of(definition.broad)].append((text, definition))
        return by_term

    def as_shown(self, link: Link) -> Link:
        return replace(link, source="user") if link in self.accepted else link


class Theory:
    def __init__(self, premises: Sequence[Premise], guidance: Guidance, language: Language) -> None:
        self.meanings = {premise.sentence: interpret(premise) for premise in premises}
        self.by_text = {sentence.text: sentence for sentence in reversed(self.meanings)}
        self.dismissed = {id for id, decision in guidance.decisions.items() if decision.state == "dismissed"}
        self._overrides = guidance.overrides
        self.background = Background(
            tuple((sentence.text, one) for sentence, made in self.meanings.items() for one in made.definitions),
            frozenset(guidance.accepted_links),
            frozenset(guidance.rejected_links),
        )
        self.matcher = Matcher(language, self.background.definitions, self.background.accepted)
        waivers = [(sentence, waiver) for sentence, made in self.meanings.items() for waiver in made.waivers]
        self.rules: list[Stated] = []
        self.waived_by: dict[str, list[str]] = {}
        last: Stated | None = None
        for sentence, made in self.meanings.items():
            own = [(source, one) for source, one in waivers if points_to(one.target, source, sentence)]
            waived, self.waived_by[sentence.id] = tuple(one.exemption for _, one in own), [one.text for one, _ in own]
            previous = last.rule if last and directly_follows(sentence, last.sentence) else None
            for rule in with_antecedents(made.rules, previous):
                self.rules.append(
                    Stated(sentence, replace(rule, exemptions=rule.exemptions + waived) if waived else rule)
                )
                last = self.rules[-1] if rule.origin == "stated" else last

    @cached_property
    def rules_of(self) -> dict[Sentence, list[Rule]]:
        rules = defaultdict(list)
        for stated in self.rules:
            rules[stated.sentence].append(stated.rule)
        return dict(rules)

    @cached_property
    def literals(self) -> Facts[Sentence]:
        return Facts({sentence: made.literal for sentence, made in self.meanings.items() if made.literal})

    @cached_property
    def rule_index(self) -> RuleIndex:
        return RuleIndex([stated.rule for stated in self.rules], self.matcher)

    @cached_property
    def sentence_index(self) -> SentenceIndex:
        return SentenceIndex({one: self._spelled_out(one.text) for one in self.meanings}, self.matcher.language)

    def _spelled_out(self, text: str) -> str:
        """A sentence followed by the members of the terms that it uses."""
        members = [one for term in self.terms_in(text) if term.text != text for one in term.members]
        return " ".join([text, *members[:_MOST_MEMBERS]])

    def terms_in(self, text: str) -> list[Term]:
        words = frozenset(content(text))
        return [term for word in sorted(words) for term in self._terms.get(word, ()) if term.stems <= words]

    @cached_property
    def _terms(self) -> dict[str, list[Term]]:
        """By their last stem."""
        terms = defaultdict(list)
        for sentence, made in self.meanings.items():
            for name in dict.fromkeys(one.broad for one in made.definitions if content(one.broad)):
                members = tuple(one.narrow for one in made.definitions if one.broad == name and content(one.narrow))
                term = Term(frozenset(content(name)), sentence.text, members, name in made.meaning.defines)
                terms[content(name)[-1]].append(term)
        return terms

    def overrides(self, winner: Sentence, loser: Sentence) -> bool:
        """Two sentences that each claim priority over the other settle nothing."""
        if (winner.text, loser.text) in self._overrides:
            return True
        return self._claims_priority(winner, loser) and not self._claims_priority(loser, winner)

    def _claims_priority(self, winner: Sentence, loser: Sentence) -> bool:
        return any(points_to(words, winner, loser) for words in self.meanings[winner].despite) or any(
            points_to(words, loser, winner) for words in self.meanings[loser].yields
        )

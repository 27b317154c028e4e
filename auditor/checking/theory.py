"""All that the documents say, with the user's guidance applied."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from auditor.checking.references import directly_follows, points_to
from auditor.documents.document import Sentence
from auditor.guidance import Guidance
from auditor.linking.language import Language
from auditor.linking.matcher import Matcher
from auditor.meaning.classical import name_of
from auditor.meaning.interpret import interpret
from auditor.meaning.pronouns import with_antecedents
from auditor.meaning.rules import Definition, Rule
from auditor.meaning.words import head, stem
from auditor.premise import Premise
from auditor.results import Link


@dataclass(frozen=True)
class Stated:
    sentence: Sentence
    rule: Rule


@dataclass(frozen=True)
class Background:
    """All that can change how two rules compare, other than the rules themselves."""

    definitions: tuple[tuple[str, Definition], ...]
    """Each with its sentence's text."""
    accepted: frozenset[Link]
    rejected: frozenset[Link]
    parties: frozenset[str]
    """The stems that name the parties of binding rules."""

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
        self._overrides = guidance.overrides
        self.background = Background(
            tuple((sentence.text, one) for sentence, made in self.meanings.items() for one in made.definitions),
            frozenset(guidance.accepted_links),
            frozenset(guidance.rejected_links),
            frozenset(stem(head(party)) for made in self.meanings.values() for party in made.meaning.parties),
        )
        self.matcher = Matcher(language, self.background.definitions, self.background.accepted, self.background.parties)
        waivers = [(sentence, waiver) for sentence, made in self.meanings.items() for waiver in made.waivers]
        self.rules: list[Stated] = []
        last: Stated | None = None
        for sentence, made in self.meanings.items():
            waived = tuple(one.exemption for source, one in waivers if points_to(one.target, source, sentence))
            previous = last.rule if last and directly_follows(sentence, last.sentence) else None
            for rule in with_antecedents(made.rules, previous):
                self.rules.append(
                    Stated(sentence, replace(rule, exemptions=rule.exemptions + waived) if waived else rule)
                )
                last = self.rules[-1] if rule.origin == "stated" else last

    def overrides(self, winner: Sentence, loser: Sentence) -> bool:
        """Two sentences that each claim priority over the other settle nothing."""
        if (winner.text, loser.text) in self._overrides:
            return True
        return self._claims_priority(winner, loser) and not self._claims_priority(loser, winner)

    def _claims_priority(self, winner: Sentence, loser: Sentence) -> bool:
        return any(points_to(words, winner, loser) for words in self.meanings[winner].despite) or any(
            points_to(words, loser, winner) for words in self.meanings[loser].yields
        )

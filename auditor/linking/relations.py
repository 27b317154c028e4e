"""Links between relations, whatever their arguments: who founded a firm in some year founded it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from auditor.linking.lexicon import implied_by
from auditor.linking.matcher import Assumption, Match, assume
from auditor.linking.wordings import CANCELLING
from auditor.meaning.words import PREPOSITIONS, stem
from grammars.logic.build import for_all
from grammars.logic.tree import Formula, Implies, Relation, Variable
from grammars.logic.walk import applications


class _Shape(NamedTuple):
    name: str
    words: tuple[str, ...]
    """The stems of its verb and adverbs."""
    places: tuple[Variable, ...]
    """One for each argument, named for its preposition if it has one."""

    @property
    def participants(self) -> int:
        return sum(place.name not in PREPOSITIONS for place in self.places)


def relation_links(formulas: Iterable[Formula]) -> Iterator[Assumption]:
    relations = (one for formula in formulas for one in applications(formula) if isinstance(one, Relation))
    shapes = [shape for shape in dict.fromkeys(map(_shape, relations)) if shape and len(shape.places) > 1]
    by_verb: dict[str, list[_Shape]] = defaultdict(list)
    for shape in shapes:
        by_verb[shape.words[0]].append(shape)
    for narrow in shapes:
        verb, *adverbs = narrow.words
        for broad in (one for word in sorted({verb, *implied_by(verb)}) for one in by_verb.get(word, ())):
            dropped = set(adverbs) - set(broad.words[1:])
            is_within = set(broad.words[1:]) <= set(adverbs) and set(broad.places) <= set(narrow.places)
            if narrow != broad and is_within and narrow.participants == broad.participants and not dropped & CANCELLING:
                formula = Implies(Relation(narrow.name, narrow.places), Relation(broad.name, broad.places))
                match = Match("wording" if broad.words[0] == verb else "lexicon")
                yield assume("narrower", narrow.name, broad.name, match, for_all(narrow.places, formula))


def _shape(relation: Relation) -> _Shape | None:
    words, prepositions = relation.name.split(), list[str]()
    while words and words[-1] in PREPOSITIONS and len(prepositions) < len(relation.arguments) - 1:
        prepositions.insert(0, words.pop())
    participants = [f"x{at}" for at in range(len(relation.arguments) - len(prepositions))]
    if not words or len(set(prepositions)) < len(prepositions):
        return None
    return _Shape(relation.name, tuple(map(stem, words)), tuple(map(Variable, [*participants, *prepositions])))

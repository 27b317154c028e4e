"""Links between plain facts. They rest on shared words alone, so unrelated predicates stay unrelated."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations

from auditor.linking.matcher import Assumption, Match, assume
from auditor.meaning.properties import IT, Property
from auditor.meaning.words import NEGATIONS, stems_of
from grammars.logic.tree import ForAll, Iff, Implies

# A former student is no student.
_CANCELLING = NEGATIONS | stems_of("without former fake ex would potential alleged almost rarely fail refuse")


def wording_links(properties: Iterable[Property]) -> Iterator[Assumption]:
    by_words: dict[frozenset[str], Property] = {}
    by_anchor: dict[str, list[Property]] = defaultdict(list)
    for one in dict.fromkeys(properties):
        first = by_words.setdefault(one.words, one)
        if first.formula != one.formula:
            yield assume("same", first.text, one.text, Match(), ForAll(IT, Iff(first.formula, one.formula)))
        if one.anchor and all(other.words != one.words for other in by_anchor[one.anchor]):
            by_anchor[one.anchor].append(one)
    for alike in by_anchor.values():
        for narrow, broad in permutations(alike, 2):
            if narrow.words > broad.words and _CANCELLING.isdisjoint(narrow.words - broad.words):
                formula = ForAll(IT, Implies(narrow.formula, broad.formula))
                yield assume("narrower", narrow.text, broad.text, Match(), formula)

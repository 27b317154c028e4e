"""What each noun of one statement stands for: a constant, a variable already in use, or something new."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.meaning.clauses import About, Expression, Phrase, Statement, clauses_in, phrases_in
from auditor.meaning.nouns import as_detail, is_name, letter_of, named, ordinal_of, parts_of, titled_name
from auditor.meaning.words import ANYONE, ANYTHING, DETERMINERS, PRONOUNS, head, is_plural, lemma, tokens
from grammars.logic.tree import Constant, Formula, Term, Truth, Variable

_SPEAKERS = {"we": "we", "us": "we", "you": "you", "i": "I", "me": "I"}
_POINTING = ("the", "this", "that", "such", "these", "those")


@dataclass
class Referents:
    statement: Statement | None = None
    is_claim: bool = False
    mentioned: list[tuple[str, Term]] = field(default_factory=list)
    """The nouns that a pronoun or "the ..." can point back to, subjects first."""
    outermost: dict[Variable, Formula] = field(default_factory=dict)
    """Nouns that several parts speak of, with their kinds: "If a farmer owns a donkey, he feeds it" is about all."""
    individuals: list[str] = field(default_factory=list)
    """The words that became constants."""
    _count: int = 0

    def __post_init__(self) -> None:
        main, *sides = self.statement.parts if self.statement and self.statement.sides else (None,)
        self._in_main = list(_nouns_of(main)) if main else []
        in_main = {letter_of(noun) for noun, _ in self._in_main} - {""}
        in_sides = {letter_of(noun) for side in sides if side for noun, _ in _nouns_of(side)} - {""}
        # "If A borders B, B borders A", but not "If plan A fails, plan B starts".
        self._letters = in_main | in_sides if len(in_main & in_sides) > 1 else set()
        # "If you are a tenor, you are a singer"
        self._you_is_anyone = bool(sides) and _is_plainly_about_you(main) and _is_plainly_about_you(sides[0])

    def fresh(self) -> Variable:
        self._count += 1
        return Variable("xyz"[self._count - 1] if self._count <= 3 else f"x{self._count}")

    def is_pointed_back_to(self, noun: Phrase) -> bool:
        """Whether the main part may speak of this object of a condition."""
        return any(
            ordinal_of(later) is not None
            or (tokens(later) in (("it",), ("them",), ("him",), ("her",)) and not is_subject)
            or (tokens(later)[0] in _POINTING and lemma(head(later)) == lemma(head(noun.words)))
            for later, is_subject in self._in_main
        )

    def known(self, noun: Phrase, is_general: bool = False) -> Term | None:
        """None for a noun that needs a quantifier. `is_general` says that it had a "no" before it."""
        words = tokens(noun.words)
        if not words or as_detail(noun.words):
            return None
        if words == ("you",) and self._you_is_anyone:
            return next((term for earlier, term in self.mentioned if tokens(earlier) == words), None)
        if len(words) == 1 and words[0] in _SPEAKERS:
            return Constant(_SPEAKERS[words[0]])
        if (letter := letter_of(noun.words)) in self._letters:
            variable = Variable(letter.upper())  # the fresh ones are in lower case
            self.outermost.setdefault(variable, Truth(True))
            return variable
        if earlier := self._antecedent(noun):
            return earlier
        if set(words) <= PRONOUNS or self._is_one_thing(noun, is_general):
            self.individuals.append(noun.words)
            return named(noun.words)
        return None

    def _antecedent(self, noun: Phrase) -> Term | None:
        words = tokens(noun.words)
        variables = [term for _, term in self.mentioned if isinstance(term, Variable)]
        if set(words) <= PRONOUNS | {"or"}:
            candidates: list[Term] = [*variables, *(term for _, term in self.mentioned)]
            is_object = words[0] == "it" and not noun.fronted and len(variables) > 1
            return candidates[int(is_object)] if candidates else None
        is_of_their_kind = len(words) == 2 or lemma(words[-1]) in self._varying_kinds()
        if (ordinal := ordinal_of(noun.words)) is not None and max(ordinal, 1) < len(variables) and is_of_their_kind:
            return variables[ordinal]
        for earlier, term in self.mentioned:
            heads = {lemma(head(earlier)), lemma(head(noun.words))}
            is_pointed_to = words[0] in _POINTING and "that" not in words[1:] and (len(heads) == 1 or heads <= ANYONE)
            # "People sing, or people dance"
            is_repeated = noun.fronted and term in self.outermost and words in (tokens(earlier), (head(earlier),))
            if isinstance(term, Variable) and (is_pointed_to or is_repeated):
                return term
        return None

    def _varying_kinds(self) -> set[str]:
        return {lemma(head(earlier)) for earlier, term in self.mentioned if isinstance(term, Variable)}

    def _is_one_thing(self, noun: Phrase, is_general: bool) -> bool:
        words = tokens(noun.words)
        if noun.mark == "name" or (len(noun.words) == 1 and noun.words not in "Aa"):
            return True
        # "The author of that book" is someone else for each book.
        varies = any(lemma(head(detail.noun)) in self._varying_kinds() for detail in parts_of(noun.words)[1])
        if varies or noun.relatives or noun.sizes:
            return False
        is_titled = words[0] in ("the", "his", "her") and titled_name(noun.words)
        if not noun.fronted and (is_name(noun.words) or is_titled):
            return True
        # A claim about "green tea" is about one thing, of which the opposite can be proved.
        is_bare = noun.fronted and words[0] not in DETERMINERS and head(noun.words) not in ANYONE | ANYTHING
        is_particular = self.is_claim and is_bare and not (noun.only or noun.mark or is_general)
        return (words[0] in ("the", "this") or is_particular) and not is_plural(noun.words)


def _is_plainly_about_you(part: Expression | None) -> bool:
    is_about_you = isinstance(part, About) and tokens(part.subject.words) == ("you",)
    return bool(part and is_about_you and not any(clause.force for clause in clauses_in(part)))


def _nouns_of(part: Expression) -> Iterator[tuple[str, bool]]:
    """Those inside prepositional phrases too, and whether each is a subject."""
    for phrase in phrases_in(part):
        if phrase.role in ("who", "what", "how") and tokens(phrase.words):
            yield phrase.words, phrase.fronted
            yield from ((detail.noun, False) for detail in parts_of(phrase.words)[1])

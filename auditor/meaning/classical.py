"""Plain statements as classical first-order formulas."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from itertools import takewhile

from auditor.meaning.clauses import About, Clause, Denied, Expression, Joined, Phrase, Statement, as_state, clauses_in
from auditor.meaning.english import phrase_in_english
from auditor.meaning.nouns import Detail, as_detail, name_of, named, parts_of
from auditor.meaning.quantities import parse_quantity, selecting
from auditor.meaning.referents import Referents
from auditor.meaning.words import PLACING, UNIVERSALS, base_verb, is_participle, is_passive, lemma, tokens, word_set
from grammars.logic.build import all_of, any_of, exists, for_all, implies, negate
from grammars.logic.tree import Compare, Equals, Formula, Iff, Measure, Number, Relation, Term, Truth, Variable, Xor

_EVERY = UNIVERSALS - {"any"} | word_set("everyone everybody everything")


def classical_formula(statement: Statement, is_claim: bool = False) -> Formula:
    return _Translation(Referents(statement, is_claim)).statement(statement)


def individuals_in(statement: Statement, is_claim: bool) -> list[str]:
    """The words for each thing that has a constant, in the sentence's order."""
    referents = Referents(statement, is_claim)
    _Translation(referents).statement(statement)
    return referents.individuals


def instance_formula(statement: Statement) -> Formula | None:
    """The other meaning of "A ferry left at noon": some ferry, not every one."""
    main = statement.main
    if statement.sides or not isinstance(main, About) or main.none or main.subject.mark:
        return None
    is_indefinite = tokens(main.subject.words)[:1] in (("a",), ("an",), ("one",))
    some = replace(statement, main=replace(main, subject=replace(main.subject, mark="some")))
    return classical_formula(some, is_claim=True) if is_indefinite else None


def clause_formula(clause: Clause, subject: Term) -> Formula:
    return _Translation().clause(clause, subject, shared=False)


def noun_formula(noun: Phrase, term: Term, is_predicate: bool = False) -> Formula:
    return _Translation().described(noun, term, is_predicate=is_predicate)


@dataclass
class _Translation:
    """With `shared`, the nouns of a condition are bound outside it, so that the main part can speak of them."""

    referents: Referents = field(default_factory=Referents)

    def statement(self, statement: Statement) -> Formula:
        sides = [side for side in statement.sides if side[0] != "even if"]
        parts = [("main", statement.main), *sides] if statement.main_first else [*sides, ("main", statement.main)]
        made = [
            (kind, self._formula(part, None, shared=bool(sides) and (kind == "if" or not at), is_main=kind == "main"))
            for at, (kind, part) in enumerate(parts)
        ]
        formula = next(formula for kind, formula in made if kind == "main")
        for kind, side in sorted(made, key=lambda part: part[0] == "if"):
            if kind in ("if", "unless"):
                formula = implies(side if kind == "if" else negate(side), formula)
            elif kind != "main":
                formula = Iff(formula, side) if kind == "iff" else implies(formula, side)
        outermost = self.referents.outermost
        return for_all(outermost, implies(all_of(outermost.values()), formula))

    def _formula(self, expression: Expression, subject: Term | None, shared: bool, is_main: bool = False) -> Formula:
        match expression:
            case Joined(connective, parts):
                made = [self._formula(part, subject, shared, is_main) for part in parts]
                return reduce(Xor, made) if connective == "xor" else (all_of if connective == "and" else any_of)(made)
            case Denied(body):
                return negate(self._formula(body, subject, False, is_main))
            case About():
                return self._about(expression, shared, is_main)
            case Clause():
                if subject is None and self.referents.mentioned:
                    subject = self.referents.mentioned[0][1]
                return self.clause(expression, subject, shared and not is_main)

    def _about(self, about: About, shared: bool, is_main: bool) -> Formula:
        noun, referents = about.subject, self.referents

        def body(term: Term) -> Formula:
            return self._formula(about.body, term, shared, is_main)

        defines = any(clause.having("means", "includes") for clause in clauses_in(about.body))
        if not defines and (term := referents.known(noun, about.none)):
            if all(term != earlier for _, earlier in referents.mentioned):
                referents.mentioned.append((noun.words, term))
            if noun.only:
                other = referents.fresh()
                return all_of([body(term), for_all([other], implies(body(other), Equals(other, term)))])
            return all_of([self._restrictions(noun, term), body(term)])
        variable = referents.fresh()
        referents.mentioned.append((noun.words, variable))
        kind = self.described(noun, variable, shared and not is_main and not about.none)
        if noun.only:
            return for_all([variable], implies(body(variable), kind))
        if defines:
            return self._definition(about.body, variable, kind)
        existential = noun.mark == "some" and not about.none
        sweeping = about.none or (not is_main and _is_sweeping(noun))
        if shared and not sweeping and not (existential and is_main):
            referents.outermost[variable] = kind
            return body(variable)
        shared = False
        if existential or (not is_main and not sweeping):
            return exists([variable], all_of([kind, body(variable)]))
        return for_all([variable], implies(kind, body(variable)))

    def _definition(self, body: Expression, variable: Variable, term: Formula) -> Formula:
        if isinstance(body, Joined) and not all(isinstance(part, Clause) for part in body.parts):
            return all_of(self._definition(part, variable, term) for part in body.parts)
        defining = [clause for clause in clauses_in(body) if clause.having("what")]
        meaning = any_of(self.clause(as_state(clause), variable, False) for clause in defining)
        if isinstance(body, Denied):
            return for_all([variable], implies(meaning, negate(term)))
        exact = all(clause.having("means") for clause in defining) and defining
        return for_all([variable], Iff(term, meaning) if exact else implies(meaning, term))

    def clause(self, clause: Clause, subject: Term | None, shared: bool) -> Formula:
        if clause.force:
            plain, holds = _without_force(clause)
            formula = self.clause(plain, subject, shared and holds)
            return formula if holds else negate(formula)
        about = () if subject is None else (subject,)
        excepted = any_of(Relation(_whole_name(phrase), about) for phrase in clause.having("except"))
        limits = [phrase.words for phrase in clause.having("limit")]
        ways = [*clause.having("how"), *(one for one in clause.having("limit") if not parse_quantity(one.words))]
        nouns, verb = clause.having("who", "what"), name_of(base_verb(clause.verb)) or "be"
        topic = " ".join([verb, *(name_of(noun.words) for noun in nouns), *map(_whole_name, ways)])
        if verb == "be" and subject is not None:
            core = self._state(nouns, ways, subject, shared)
        else:
            passive = clause.subject_role == "what" or (not nouns and is_passive(clause.verb))
            core = self._event(verb, nouns, ways, about, passive, shared)
        return any_of([excepted, all_of([core, *_comparisons(limits, topic, about)])])

    def _state(self, nouns: list[Phrase], ways: list[Phrase], subject: Term, shared: bool) -> Formula:
        # "Is open on Mondays" says nothing of being open in general.
        if nouns and (ways or _is_participle(nouns[0].words)):
            first, *rest = nouns
            return self._event(
                name_of(phrase_in_english(first)), rest, ways, (subject,), _is_participle(first.words), shared
            )
        if ways:
            return all_of(self._event("", [], [way], (subject,), False, shared) for way in ways)
        return all_of(
            Equals(subject, self.referents.known(noun) or named(noun.words))
            if noun.mark == "name"
            else self.described(noun, subject, shared, is_predicate=True)
            for noun in nouns
        )

    def _event(
        self, verb: str, nouns: list[Phrase], ways: list[Phrase], about: tuple[Term, ...], passive: bool, shared: bool
    ) -> Formula:
        """The relation is named by its verb, adverbs and prepositions. The last have the last arguments, in order."""
        details = sorted(((one, way) for way in ways if (one := as_detail(way.words))), key=lambda pair: pair[0])
        adverbs = sorted(_whole_name(way) for way in ways if not as_detail(way.words))
        if verb in PLACING and details and not nouns:
            verb, passive = "", False
        only = ["only"] * any(way.only for way in ways)
        name = " ".join([verb, *adverbs, *only, *(detail.relation for detail, _ in details)]).strip()
        name = "have" if name == "with" else name
        places = [replace(way, words=detail.noun, only=False, fronted=False) for detail, way in details]

        def happens(terms: list[Term]) -> Formula:
            objects, rest = terms[: len(terms) - len(places)], terms[len(terms) - len(places) :]
            doer = [self.referents.fresh()] if passive and not any(noun.role == "who" for noun in nouns) else []
            return exists(
                doer, Relation(name, (*doer, *([*objects, *about] if passive else [*about, *objects]), *rest))
            )

        return self._with_objects([*nouns, *places], [], happens, shared)

    def _with_objects(
        self, nouns: list[Phrase], terms: list[Term], finish: Callable[[list[Term]], Formula], shared: bool
    ) -> Formula:
        if not nouns:
            return finish(terms)
        noun, *rest = nouns
        if noun.only:
            return self._only(nouns, terms, finish)
        if term := self.referents.known(noun):
            return all_of([self._restrictions(noun, term), self._with_objects(rest, [*terms, term], finish, shared)])
        variable = self.referents.fresh()
        if shared and not _is_sweeping(noun) and self.referents.is_pointed_back_to(noun):
            self.referents.mentioned.append((noun.words, variable))
            self.referents.outermost[variable] = Truth(True)
            kind = self.described(noun, variable, shared)
            return all_of([kind, self._with_objects(rest, [*terms, variable], finish, shared)])
        kind = self.described(noun, variable, shared and not _is_sweeping(noun))
        body = self._with_objects(rest, [*terms, variable], finish, False)
        return (
            for_all([variable], implies(kind, body)) if _is_sweeping(noun) else exists([variable], all_of([kind, body]))
        )

    def _only(self, nouns: list[Phrase], terms: list[Term], finish: Callable[[list[Term]], Formula]) -> Formula:
        """Whatever stands in the place of the first noun is one of those listed there."""
        listed = list(takewhile(lambda noun: noun.only, nouns))
        variable = self.referents.fresh()
        allowed = any_of(
            Equals(variable, term) if (term := self.referents.known(noun)) else self.described(noun, variable)
            for noun in listed
        )
        return for_all(
            [variable], implies(self._with_objects(nouns[len(listed) :], [*terms, variable], finish, False), allowed)
        )

    def described(self, noun: Phrase, term: Term, shared: bool = False, is_predicate: bool = False) -> Formula:
        kinds, details = parts_of(noun.words, is_predicate)
        related = [self._related(detail, term, shared) for detail in details]
        return all_of([*(Relation(kind, (term,)) for kind in kinds), *related, self._restrictions(noun, term)])

    def _related(self, detail: Detail, term: Term, shared: bool) -> Formula:
        word, _, preposition = detail.relation.rpartition(" ")
        if preposition in ("of", "than") and not _is_participle(word):
            return self._event(name_of(detail.relation), [Phrase("what", detail.noun)], [], (term,), False, shared)
        if preposition == "by" and _is_participle(word):
            return self._event(name_of(word), [Phrase("who", detail.noun)], [], (term,), True, shared)
        way = Phrase("how", f"{preposition} {detail.noun}")
        return self._event(name_of(word), [], [way], (term,), _is_participle(word), shared)

    def _restrictions(self, noun: Phrase, term: Term) -> Formula:
        before = list(self.referents.mentioned)
        relatives = [self._formula(relative, term, False) for relative in noun.relatives]
        self.referents.mentioned = before
        return all_of([*_comparisons(noun.sizes, "size", (term,)), *relatives])


def _is_sweeping(noun: Phrase) -> bool:
    return not _EVERY.isdisjoint(tokens(noun.words)[:1])


def _is_participle(state: str) -> bool:
    """Whether "is" and these words could as well be read as a verb: "is closed"."""
    return len(tokens(state)) == 1 and is_participle(tokens(state)[0])


def _whole_name(phrase: Phrase) -> str:
    """With its number and relative clause: "to firms that trade" is not "to firms"."""
    return name_of(phrase_in_english(phrase) if phrase.sizes or phrase.relatives else phrase.words)


def _without_force(clause: Clause) -> tuple[Clause, bool]:
    """The force as part of the verb, and whether the clause is asserted. "Can" and "need" are ordinary verbs too."""
    words = {lemma(word) for word in tokens(clause.force_words)}
    modal = {"mustnot": "may", "neednot": "must", "shouldnot": "should"}.get(clause.force, clause.force)
    verb = base_verb(clause.verb)
    if not verb and (needs := words & {"need", "require"}):
        verb = min(needs)
    elif (verb, clause.force) == ("be", "may"):  # who can be a pilot need not be one
        verb = "may be"
    elif not words & {"can", "cannot", "will"} and not (modal == "might" and not words & {"may", "might", "could"}):
        verb = f"{modal} {verb}"
    elif modal == "might":
        verb = f"{verb} {clause.force_words}"
    phrases = (Phrase("do", verb), *(phrase for phrase in clause.phrases if phrase.role != "do"))
    return replace(clause, force="", phrases=phrases), not clause.force.endswith("not")


def _comparisons(limits: Iterable[str], topic: str, about: tuple[Term, ...]) -> list[Formula]:
    made: list[Formula] = []
    for words in limits:
        if quantity := parse_quantity(words):
            if quantity.dimension == "count" and quantity.comparisons == ((">=", Fraction(1)),):
                continue  # to own at least one is to own one
            topic = "size" if topic == "be" else topic  # "is over 5 metres" and "over 5 metres" are one measure
            is_age = (selecting(quantity) if topic == "size" else quantity).dimension == "age"
            measure = Measure("age" if is_age else f"{topic} ({quantity.axis})", about)
            made += [Compare(operator, measure, Number(value)) for operator, value in quantity.open_ended]
        elif topic == "size":
            made.append(Relation(name_of(words), about))
    return made

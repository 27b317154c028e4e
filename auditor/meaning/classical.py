"""Plain statements as classical first-order formulas."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce

from auditor.meaning.clauses import About, Clause, Denied, Expression, Joined, Phrase, Statement, as_state, clauses_in
from auditor.meaning.english import phrase_in_english
from auditor.meaning.quantities import parse_quantity, selecting
from auditor.meaning.words import (
    ANYONE,
    ANYTHING,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    UNIVERSALS,
    base_verb,
    head,
    is_plural,
    lemma,
    split_modifier,
    tokens,
    word_set,
)
from grammars.logic.build import all_of, any_of, exists, for_all, implies, negate
from grammars.logic.tree import (
    Compare,
    Constant,
    Equals,
    Formula,
    Iff,
    Measure,
    Number,
    Relation,
    Term,
    Truth,
    Variable,
    Xor,
)

_SPEAKERS = {"we": "we", "us": "we", "you": "you", "i": "I", "me": "I"}
_EVERY = UNIVERSALS - {"any"} | word_set("everyone everybody everything")
_UNSAID = DETERMINERS | word_set("also always still either both")


def classical_formula(statement: Statement, is_claim: bool = False) -> Formula:
    return _Translation(points_back=_points_back(statement), is_claim=is_claim).statement(statement)


def instance_formula(statement: Statement) -> Formula | None:
    """ "A ferry left at noon" may be about some ferry, not about all of them."""
    main = statement.main
    if statement.sides or not isinstance(main, About) or main.none or main.subject.mark:
        return None
    is_indefinite = tokens(main.subject.words)[:1] in (("a",), ("an",), ("one",))
    some = replace(statement, main=replace(main, subject=replace(main.subject, mark="some")))
    return classical_formula(some, is_claim=True) if is_indefinite else None


def clause_formula(clause: Clause, subject: Term) -> Formula:
    return _Translation().clause(clause, subject, shared=False)


def noun_formula(noun: Phrase, term: Term) -> Formula:
    return _Translation().described(noun, term)


def _points_back(statement: Statement) -> bool:
    """Whether an object such as "it" may stand for an object of the condition."""
    nouns = [noun for clause in clauses_in(statement.main) for noun in clause.having("who", "what")]
    return any(
        tokens(noun.words)[:1] in (("it",), ("them",), ("him",), ("her",), ("the",), ("that",)) for noun in nouns
    )


@lru_cache(maxsize=1 << 16)
def name_of(words: str) -> str:
    """One spelling for a phrase, whatever its articles and endings."""
    kept = [word for word in tokens(words) if word not in _UNSAID] or tokens(words)[-1:]
    return " ".join(map(lemma, kept))


@dataclass
class _Translation:
    mentioned: list[tuple[str, Term]] = field(default_factory=list)
    """The nouns that a pronoun or "the ..." can point back to, subjects first."""
    outermost: list[tuple[Variable, Formula]] = field(default_factory=list)
    """Nouns that several parts speak of: "If a farmer owns a donkey, he feeds it" is about all of both."""
    variables: int = 0
    points_back: bool = False
    is_claim: bool = False
    you_is_anyone: bool = False

    def statement(self, statement: Statement) -> Formula:
        sides = [side for side in statement.sides if side[0] != "even if"]
        # "If you are a tenor, you are a singer"
        self.you_is_anyone = bool(sides) and all(
            isinstance(part, About)
            and tokens(part.subject.words) == ("you",)
            and not any(one.force for one in clauses_in(part))
            for part in (statement.main, sides[0][1])
        )
        parts = [("main", statement.main), *sides] if statement.main_first else [*sides, ("main", statement.main)]
        made = [
            (kind, self._formula(part, None, shared=bool(sides) and (kind == "if" or not at), is_main=kind != "if"))
            for at, (kind, part) in enumerate(parts)
        ]
        formula = next(formula for kind, formula in made if kind == "main")
        for kind, side in sorted(made, key=lambda part: part[0] == "if"):
            if kind in ("if", "unless"):
                formula = implies(side if kind == "if" else negate(side), formula)
            elif kind != "main":
                formula = Iff(formula, side) if kind == "iff" else implies(formula, side)
        variables, kinds = zip(*self.outermost, strict=True) if self.outermost else ((), ())
        return for_all(variables, implies(all_of(kinds), formula))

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
                if subject is None and self.mentioned:
                    subject = self.mentioned[0][1]
                return self.clause(expression, subject, shared and not is_main)

    def _about(self, about: About, shared: bool, is_main: bool) -> Formula:
        noun = about.subject

        def body(term: Term) -> Formula:
            return self._formula(about.body, term, shared, is_main)

        defines = any(clause.having("means", "includes") for clause in clauses_in(about.body))
        if not defines and (term := self._individual(noun)):
            self.mentioned.append((head(noun.words), term))
            if noun.only:
                other = self._fresh()
                return all_of([body(term), for_all([other], implies(body(other), Equals(other, term)))])
            return all_of([self.described(noun, term, with_kind=False), body(term)])
        for earlier, term in self.mentioned:  # "People sing, or people dance"
            if (
                isinstance(term, Variable)
                and tokens(noun.words) == (earlier,)
                and any(term == one for one, _ in self.outermost)
            ):
                return body(term)
        variable = self._fresh()
        self.mentioned.append((head(noun.words), variable))
        kind = self.described(noun, variable)
        if noun.only:
            return for_all([variable], implies(body(variable), kind))
        if defines:
            return self._definition(about.body, variable, kind)
        existential = noun.mark == "some" and not about.none
        sweeping = about.none or (not is_main and bool(_EVERY & set(tokens(noun.words)[:1])))
        if shared and not sweeping and not (existential and is_main):
            self.outermost.append((variable, kind))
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
        nouns = clause.having("who", "what")
        details = [_whole_name(phrase) for phrase in clause.having("how")]
        details += [name_of(phrase.words) for phrase in clause.having("limit") if not parse_quantity(phrase.words)]
        verb = base_verb(clause.verb) or "be"
        topic = " ".join([verb, *(name_of(noun.words) for noun in nouns), *details])
        bounds = _comparisons((phrase.words for phrase in clause.having("limit")), topic, about)

        if verb == "be" and subject is not None:
            states = [self._is(noun, subject) for noun in nouns] + [Relation(name, about) for name in details]
            if nouns and details:  # "is open on Mondays" says nothing of being open in general
                states = [Relation(topic.removeprefix("be "), about)]
            return any_of([excepted, all_of(states + bounds)])

        def happens(objects: list[Term]) -> Formula:
            arguments = [*objects, *about] if clause.subject_role == "what" else [*about, *objects]
            doer = [self._fresh()] if clause.subject_role == "what" and not clause.having("who") else []
            return exists(doer, Relation(" ".join([verb, *sorted(details)]), (*doer, *arguments)))

        return any_of([excepted, all_of([self._with_objects(nouns, [], happens, shared), *bounds])])

    def _with_objects(
        self, nouns: list[Phrase], terms: list[Term], finish: Callable[[list[Term]], Formula], shared: bool
    ) -> Formula:
        if not nouns:
            return finish(terms)
        noun, *rest = nouns
        if term := self._individual(noun):
            described = self.described(noun, term, with_kind=False)
            return all_of([described, self._with_objects(rest, [*terms, term], finish, shared)])
        variable = self._fresh()
        kind = self.described(noun, variable)
        sweeping = bool(_EVERY & set(tokens(noun.words)[:1]))
        if shared and not sweeping and self.points_back:
            self.mentioned.append((head(noun.words), variable))
            self.outermost.append((variable, Truth(True)))
            return all_of([kind, self._with_objects(rest, [*terms, variable], finish, shared)])
        body = self._with_objects(rest, [*terms, variable], finish, False)
        if noun.only:
            return for_all([variable], implies(body, kind))
        return for_all([variable], implies(kind, body)) if sweeping else exists([variable], all_of([kind, body]))

    def _is(self, noun: Phrase, subject: Term) -> Formula:
        if noun.mark == "name":
            return Equals(subject, named(noun.words))
        return self.described(noun, subject)

    def _individual(self, noun: Phrase) -> Term | None:
        words = tokens(noun.words)
        if not words or words[0] in PREPOSITIONS:
            return None
        if words == ("you",) and self.you_is_anyone:
            return next((term for noun, term in self.mentioned if noun == "you"), None)
        if len(words) == 1 and words[0] in _SPEAKERS:
            return Constant(_SPEAKERS[words[0]])
        variables = [term for _, term in self.mentioned if isinstance(term, Variable)]
        if set(words) <= PRONOUNS | {"or"}:
            candidates: list[Term] = [*variables, *(term for _, term in self.mentioned)]
            is_object = words[0] == "it" and not noun.fronted and len(variables) > 1
            return candidates[int(is_object)] if candidates else Constant(words[0])
        if words[0] in ("the", "this", "that", "such", "these", "those"):
            for earlier, term in self.mentioned:
                same = lemma(earlier) == lemma(head(noun.words)) or {earlier, lemma(words[-1])} <= ANYONE
                if same and isinstance(term, Variable):
                    return term
        is_definite = words[0] in ("the", "this") and not is_plural(noun.words) and not noun.relatives + noun.sizes
        # A claim about "green tea" is about one thing, of which the opposite can be proved.
        is_bare = noun.fronted and words[0] not in DETERMINERS and head(noun.words) not in ANYONE | ANYTHING
        is_definite |= (
            self.is_claim
            and is_bare
            and not is_plural(noun.words)
            and not noun.relatives + noun.sizes
            and not noun.only
        )
        if noun.mark == "name" or (len(noun.words) == 1 and noun.words not in "Aa"):
            return named(noun.words)
        return Constant(name_of(noun.words)) if is_definite else None

    def described(self, noun: Phrase, term: Term, with_kind: bool = True) -> Formula:
        kinds = [Relation(name, (term,)) for name in kinds_named(noun.words)] if with_kind else []
        before = list(self.mentioned)
        relatives = [self._formula(relative, term, False) for relative in noun.relatives]
        self.mentioned = before
        return all_of([*kinds, *_comparisons(noun.sizes, "size", (term,)), *relatives])

    def _fresh(self) -> Variable:
        self.variables += 1
        return Variable("xyz"[self.variables - 1] if self.variables <= 3 else f"x{self.variables}")


def _whole_name(phrase: Phrase) -> str:
    """With its number and relative clause: "to firms that trade" is not "to firms"."""
    return name_of(phrase_in_english(phrase) if phrase.sizes or phrase.relatives else phrase.words)


def named(words: str) -> Constant:
    return Constant(name_of(words))


def _without_force(clause: Clause) -> tuple[Clause, bool]:
    """The force as part of the verb, and whether the clause is asserted. "Can" and "need" are ordinary verbs too."""
    words = {lemma(word) for word in tokens(clause.force_words)}
    modal = {"mustnot": "may", "neednot": "must", "shouldnot": "should"}.get(clause.force, clause.force)
    verb = base_verb(clause.verb)
    if not verb and "need" in words:
        verb = "need"
    elif (verb, clause.force) == ("be", "may"):  # who can be a pilot need not be one
        verb = "may be"
    elif not words & {"can", "cannot", "will"} and not (modal == "might" and not words & {"may", "might", "could"}):
        verb = f"{modal} {verb}"
    elif modal == "might":
        verb = f"{verb} {clause.force_words}"
    phrases = (Phrase("do", verb), *(phrase for phrase in clause.phrases if phrase.role != "do"))
    return replace(clause, force="", phrases=phrases), not clause.force.endswith("not")


def kinds_named(noun: str) -> list[str]:
    """ "Tall, quiet people" are tall and quiet; "fruit in a bowl" is fruit, and in a bowl."""
    if tokens(noun) == ("you",):
        return []
    if not tokens(noun) or tokens(noun)[0] in PREPOSITIONS:
        return [name_of(noun)] if tokens(noun) else []
    core, modifier = split_modifier(noun)
    words = [word for word in tokens(core) if word not in _UNSAID]
    if words and (words[-1] in ANYONE or lemma(words[-1]) in ANYONE | ANYTHING):
        names = [name_of(part) for part in " ".join(core.split()[:-1]).replace(" and ", ",").split(",")]
        names = [name for name in names if name not in _UNSAID]
    else:
        names = [name_of(core)] if words else []
    return [name for name in [*names, name_of(modifier)] if name]


def _comparisons(limits: Iterable[str], topic: str, about: tuple[Term, ...]) -> list[Formula]:
    made: list[Formula] = []
    for words in limits:
        if quantity := parse_quantity(words):
            topic = "size" if topic == "be" else topic  # "is over 5 metres" and "over 5 metres" are one measure
            is_age = (selecting(quantity) if topic == "size" else quantity).dimension == "age"
            measure = Measure("age" if is_age else f"{topic} ({quantity.axis})", about)
            made += [Compare(operator, measure, Number(value)) for operator, value in quantity.open_ended]
        elif topic == "size":
            made.append(Relation(name_of(words), about))
    return made

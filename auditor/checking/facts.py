"""The plain statements, in classical logic: whether they hold together, and what follows from them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from auditor.checking.comparison import GaveUp
from auditor.checking.theory import Theory
from auditor.documents.document import Sentence
from auditor.solving.pruning import needed
from auditor.solving.solver import Outcome, Prover
from grammars.logic.build import all_of, exists, negate
from grammars.logic.smtlib import to_smtlib
from grammars.logic.tree import ForAll, Formula, Implies, Relation, Variable
from grammars.logic.walk import applications, constants, symbols

MOST_SEARCHES = 24
# A rule's own case is tested against the statements within this many steps of shared vocabulary.
_REACH = 4
_MOST_IN_A_CASE = 40


class Facts:
    def __init__(self, theory: Theory) -> None:
        self._theory = theory
        self._formulas = {sentence: all_of(made.facts) for sentence, made in theory.meanings.items() if made.facts}
        self._order = {sentence: at for at, sentence in enumerate(self._formulas)}
        self._users: dict[str, list[Sentence]] = defaultdict(list)
        for sentence, formula in self._formulas.items():
            for symbol in _vocabulary(formula):
                self._users[symbol].append(sentence)

    def groups(self) -> Iterator[list[Sentence]]:
        """The statements, split into groups that share no vocabulary."""
        seen: set[Sentence] = set()
        for sentence, formula in self._formulas.items():
            if sentence not in seen:
                group = self._near(formula) or [sentence]
                seen.update(group)
                yield group

    def clashes(self, group: Sequence[Sentence]) -> Iterator[list[Sentence]]:
        """Minimal sets that cannot all be true. No two share their last sentence."""
        group = list(group)
        while len(group) and (core := self._core(group)) is not None:
            yield core
            group.remove(core[-1])

    def impossible_case(self, sentence: Sentence) -> tuple[list[Sentence], Formula] | None:
        """Where "all A are B" holds only if nothing is an A: the statements that make it so, and the case."""
        case = _case_of(self._formulas[sentence])
        near = self._near(self._formulas[sentence], _REACH)[:_MOST_IN_A_CASE] if case else []
        if (
            case
            and len(near) > 1
            and (core := self._core(near, case))
            and sentence in core
            and len(core) > 1
            and self._core(core) is None
        ):
            return core, case
        return None

    def proof(self, claim: Formula) -> list[Sentence] | None:
        """Statements that prove `claim` and are consistent, so that one conflict does not prove everything."""
        near, denial = self._near(claim), negate(claim)
        searches: list[frozenset[Sentence]] = [frozenset()]
        for left_out in searches:
            core = self._core([sentence for sentence in near if sentence not in left_out], denial)
            if core is not None and self._core(core) is None:
                return core
            more = [left_out | {sentence} for sentence in core or ()]
            searches += [one for one in more if one not in searches][: max(0, MOST_SEARCHES - len(searches))]
        return None

    def smtlib(self, core: Sequence[Sentence], *extra: Formula) -> str:
        formulas = [self._formulas[sentence] for sentence in core]
        named = [(sentence.id, formula) for sentence, formula in zip(core, formulas, strict=True)]
        return to_smtlib([*named, ("case", all_of([*extra, *_own_kinds([*formulas, *extra])]))])

    def _core(self, sentences: Sequence[Sentence], *extra: Formula) -> list[Sentence] | None:
        outcome = check_formulas([self._formulas[sentence] for sentence in sentences], *extra)
        if outcome.status == "unknown":
            raise GaveUp
        return [sentences[index] for index in outcome.core] if outcome.status == "unsat" else None

    def _near(self, formula: Formula, steps: int = 10**6) -> list[Sentence]:
        seen, found = set(_vocabulary(formula)), dict[Sentence, None]()
        fresh = sorted(seen)
        while fresh and steps:
            reached = {sentence for symbol in fresh for sentence in self._users.get(symbol, ())} - found.keys()
            found |= dict.fromkeys(sorted(reached, key=self._order.__getitem__))
            fresh = sorted({symbol for sentence in reached for symbol in _vocabulary(self._formulas[sentence])} - seen)
            seen.update(fresh)
            steps -= 1
        return list(found) if steps < 10 else sorted(found, key=self._order.__getitem__)


@lru_cache(maxsize=1 << 15)
def _vocabulary(formula: Formula) -> frozenset[str]:
    return symbols(formula) | {constant.name for constant in constants(formula)}


def check_formulas(formulas: Sequence[Formula], *extra: Formula, minimise: bool = True) -> Outcome[int]:
    everything = [*formulas, *extra, *_own_kinds([*formulas, *extra])]
    kept = needed(everything)
    tracked = [index for index in kept if index < len(formulas)]
    if not kept:
        return Outcome("sat")
    rest = tuple(everything[index] for index in kept[len(tracked) :])
    outcome = _decide(tuple(formulas[index] for index in tracked), rest, minimise)
    return Outcome(outcome.status, tuple(tracked[index] for index in outcome.core))


@lru_cache(maxsize=1 << 14)
def _decide(formulas: tuple[Formula, ...], extra: tuple[Formula, ...], minimise: bool) -> Outcome[int]:
    return Prover(dict(enumerate(formulas))).check(extra, minimise=minimise)


def _own_kinds(formulas: Iterable[Formula]) -> list[Formula]:
    """The cat is a cat."""
    whole = all_of(formulas)
    kinds = {one.name for one in applications(whole) if isinstance(one, Relation) and len(one.arguments) == 1}
    return [Relation(one.name, (one,)) for one in sorted(constants(whole), key=repr) if one.name in kinds]


def _case_of(formula: Formula) -> Formula | None:
    variables: list[Variable] = []
    while isinstance(formula, ForAll):
        variables.append(formula.variable)
        formula = formula.body
    return exists(variables, formula.condition) if variables and isinstance(formula, Implies) else None

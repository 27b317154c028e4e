"""The plain statements, in classical logic: whether they hold together, and what follows from them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import inf

from auditor.solving.pruning import could_follow, needed
from auditor.solving.solver import GaveUp, Outcome, Prover
from grammars.logic.build import all_of, exists, negate
from grammars.logic.smtlib import to_smtlib
from grammars.logic.tree import And, Constant, Exists, ForAll, Formula, Implies, Not, Relation, Variable
from grammars.logic.walk import applications, constants, symbols

MOST_SEARCHES = 24
# A rule's own case is tested against the statements within this many steps of shared vocabulary.
_REACH = 4
_MOST_IN_A_CASE = 40
_MOST_IN_A_PROOF = 120


class Facts[Key: Hashable]:
    """Formulas by the sentence or link that they come from, indexed by their vocabulary."""

    def __init__(self, formulas: Mapping[Key, Formula]) -> None:
        self.formulas = formulas
        self._order = {key: at for at, key in enumerate(formulas)}
        self._users: dict[str, list[Key]] = defaultdict(list)
        for key, formula in formulas.items():
            for symbol in _vocabulary(formula):
                self._users[symbol].append(key)

    def groups(self) -> Iterator[list[Key]]:
        """The formulas, split into groups that share no vocabulary."""
        seen: set[Key] = set()
        for key, formula in self.formulas.items():
            if key not in seen:
                group = sorted(self.near(formula, most=None), key=self._order.__getitem__) or [key]
                seen.update(group)
                yield group

    def clashes(self, group: Sequence[Key]) -> Iterator[list[Key]]:
        """Minimal sets that cannot all be true. No two share their last member."""
        group = list(group)
        while core := self._core(group):
            yield core
            group.remove(core[-1])

    def impossible_cases(self, group: Sequence[Key]) -> Iterator[tuple[Key, list[Key], Formula]]:
        """Each "all A are B" that holds only if nothing is an A, with the formulas that make it so and the case."""
        cases = {key: case for key in group if (case := _case_of(self.formulas[key]))}
        formulas = [self.formulas[key] for key in group]
        together = [*formulas, *cases.values()]
        for key in (
            group[at] for at in needed([*together, *_own_kinds(together)]) if at < len(group) and group[at] in cases
        ):
            near = self.near(self.formulas[key], _REACH, _MOST_IN_A_CASE)
            if (core := self._core(near, cases[key])) and key in core and len(core) > 1:
                yield key, sorted(core, key=self._order.__getitem__), cases[key]

    def proof(self, claim: Formula) -> list[Key] | None:
        """Formulas that prove `claim` and are consistent, so that one conflict does not prove everything."""
        near, denial = sorted(self.near(claim), key=self._order.__getitem__), negate(claim)
        # Nor does "all A are B" follow from a conflict that leaves no A.
        parts = claim.parts if isinstance(claim, And) else (claim,)
        cases = [case for part in parts if (case := _case_of(part))]
        match claim:
            case Not(Exists(variable, And((kind, *_)))):  # nor "no A is B"
                cases.append(Exists(variable, kind))
        # The same for every check, or a core could seem consistent without the individual that it clashes over.
        kinds = _own_kinds([claim, *(self.formulas[key] for key in near)])
        everything = [*(self.formulas[key] for key in near), denial, *kinds]
        if not could_follow(all_of(map(_conclusion_of, parts)), everything):
            return None
        searches: list[frozenset[Key]] = [frozenset()]
        for left_out in searches:
            core = self._core([key for key in near if key not in left_out], denial, *kinds)
            if core is not None and self._core(core, *cases, *kinds) is None:
                return core
            more = [left_out | {key} for key in core or ()]
            searches += [one for one in more if one not in searches][: max(0, MOST_SEARCHES - len(searches))]
        return None

    def smtlib(self, core: Sequence[Key], *extra: Formula) -> str:
        formulas = [self.formulas[key] for key in core]
        named = [(f"sentence {at}", formula) for at, formula in enumerate(formulas, 1)]
        used = symbols(all_of([*formulas, *extra]))
        kinds = [kind for kind in _own_kinds(self.formulas.values()) if symbols(kind) <= used]
        return to_smtlib([*named, ("case", all_of([*extra, *kinds]))])

    def _core(self, keys: Sequence[Key], *extra: Formula) -> list[Key] | None:
        outcome = check_formulas([self.formulas[key] for key in keys], *extra)
        if outcome.status == "unknown":
            raise GaveUp
        return [keys[index] for index in outcome.core] if outcome.status == "unsat" else None

    def near(self, formula: Formula, steps: float = inf, most: int | None = _MOST_IN_A_PROOF) -> list[Key]:
        """What shares vocabulary with `formula`, directly or through others, nearest first."""
        seen, found = set(_vocabulary(formula)), dict[Key, None]()
        fresh = set(seen)
        while fresh and steps and len(found) < (most or inf):
            reached = {key for symbol in fresh for key in self._users.get(symbol, ()) if key not in found}
            found |= dict.fromkeys(sorted(reached, key=self._order.__getitem__))
            fresh = {symbol for key in reached for symbol in _vocabulary(self.formulas[key])} - seen
            seen |= fresh
            steps -= 1
        return list(found)[:most]


@lru_cache(maxsize=1 << 15)
def _vocabulary(formula: Formula) -> frozenset[str]:
    return symbols(formula) | _kinds_and_constants(formula)[1]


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
    named = [_kinds_and_constants(formula) for formula in formulas]
    names = {name for kinds, _ in named for name in kinds} & {name for _, things in named for name in things}
    return [Relation(name, (Constant(name),)) for name in sorted(names)]


@lru_cache(maxsize=1 << 15)
def _kinds_and_constants(formula: Formula) -> tuple[frozenset[str], frozenset[str]]:
    kinds = (one.name for one in applications(formula) if isinstance(one, Relation) and len(one.arguments) == 1)
    return frozenset(kinds), frozenset(constant.name for constant in constants(formula))


def _case_of(formula: Formula) -> Formula | None:
    variables: list[Variable] = []
    while isinstance(formula, ForAll):
        variables.append(formula.variable)
        formula = formula.body
    return exists(variables, formula.condition) if variables and isinstance(formula, Implies) else None


def _conclusion_of(formula: Formula) -> Formula:
    """The B of "all A are B", or else the whole."""
    body = formula
    while isinstance(body, ForAll):
        body = body.body
    return body.consequence if body is not formula and isinstance(body, Implies) else formula

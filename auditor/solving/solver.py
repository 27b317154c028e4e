"""Ask Z3 whether formulas can hold together and, if they cannot, which of them clash."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import z3

from grammars.logic.build import any_of
from grammars.logic.smtlib import SORT_DECLARATION, declarations, expression
from grammars.logic.tree import Equals, ForAll, Formula, Variable

type Status = Literal["sat", "unsat", "unknown"]

# Z3's own count of steps, about a quarter second. Unlike a clock, it gives the same verdicts on a busy machine.
DEFAULT_RLIMIT = 1_000_000
# Some of Z3's procedures do not count their steps.
_BACKSTOP_MILLISECONDS = 30_000
_SMALL_WORLD_SIZES = (3, 6)


class GaveUp(Exception):
    """Z3 could not decide a question. That is never an answer."""


@dataclass(frozen=True)
class Outcome[Key: Hashable]:
    status: Status
    core: tuple[Key, ...] = ()
    """If unsat, the assumptions that clash with one another or with the extra formulas, in the mapping's order."""


class Prover[Key: Hashable]:
    """Answers questions about one set of assumptions. Use it from one thread."""

    def __init__(self, assumptions: Mapping[Key, Formula], rlimit: int = DEFAULT_RLIMIT) -> None:
        self._assumptions = dict(assumptions)
        self._rlimit = rlimit

    def check(
        self, extra: Sequence[Formula] = (), without: Collection[Key] = (), minimise: bool = True
    ) -> Outcome[Key]:
        """Can the assumptions, less those in `without`, hold together with `extra`?

        A minimised core keeps earlier assumptions in preference to later ones. It has nothing to spare, unless Z3
        could not decide whether an assumption is needed.
        """
        keys = [key for key in self._assumptions if key not in without]
        question = _Question([self._assumptions[key] for key in keys], extra, self._rlimit)
        outcome = question.decide(range(len(keys)))
        core = question.minimise(outcome.core) if minimise and outcome.status == "unsat" else outcome.core
        return Outcome(outcome.status, tuple(keys[index] for index in core))


class _Question:
    """One question, with its assumptions known by index.

    It has a Z3 context of its own: in a shared one, earlier questions steer the search and can change the outcome.
    """

    def __init__(self, tracked: Sequence[Formula], extra: Sequence[Formula], rlimit: int) -> None:
        self._context = z3.Context()
        self._rlimit = rlimit
        terms = self._parse([*tracked, *extra])
        self._tracked, self._extra = terms[: len(tracked)], terms[len(tracked) :]

    def decide(self, indices: Sequence[int]) -> Outcome[int]:
        solver = self._solver(indices)
        result = solver.check()
        if result == z3.unsat:
            return Outcome("unsat", tuple(sorted(int(label.decl().name()) for label in solver.unsat_core())))
        if result == z3.sat or any(self._holds_in_small_world(indices, size) for size in _SMALL_WORLD_SIZES):
            return Outcome("sat")
        return Outcome("unsat", tuple(indices)) if self._fails_in_normal_form(indices) else Outcome("unknown")

    def minimise(self, core: tuple[int, ...]) -> tuple[int, ...]:
        # Start from every assumption, since Z3's core may have passed over the earlier ones.
        kept = list(range(len(self._tracked)))
        trials = kept[::-1]
        for position, index in enumerate(trials):
            rest = [other for other in kept if other != index]
            outcome = self.decide(rest) if index in core else Outcome("unsat", core)
            if outcome.status == "unsat":
                kept, core = rest, outcome.core
            elif outcome.status == "unknown" and position < len(self._tracked):
                # Try once more at the end, when the assumptions that made it hard may be gone.
                trials.append(index)
        return tuple(kept)

    def _holds_in_small_world(self, indices: Sequence[int], size: int) -> bool:
        """Given "every x has some y", Z3 can invent individuals for ever although a few would do.

        A model found under a cap on their number is a real model. Finding none shows nothing.
        """
        anything = Variable("anything")
        cap = ForAll(anything, any_of(Equals(anything, Variable(f"thing {number}")) for number in range(size)))
        solver = self._solver(indices)
        solver.set(ematching=False)
        solver.add(self._parse([cap]))
        return bool(solver.check() == z3.sat)

    def _fails_in_normal_form(self, indices: Sequence[int]) -> bool:
        """Z3 misses some short proofs through a quantified ↔ or ⊕ until these are spelled out with ∧, ∨ and ¬."""
        normalise = z3.With(z3.Tactic("nnf", self._context), mode="full", ctx=self._context)
        solver = self._limited(z3.Then(normalise, "smt", ctx=self._context).solver())
        solver.add(*self._extra, *(self._tracked[index] for index in indices))
        return bool(solver.check() == z3.unsat)

    def _limited(self, solver: z3.Solver) -> z3.Solver:
        solver.set(rlimit=self._rlimit, timeout=_BACKSTOP_MILLISECONDS)
        return solver

    def _solver(self, indices: Sequence[int]) -> z3.Solver:
        solver = self._limited(z3.SimpleSolver(ctx=self._context))
        solver.add(self._extra)
        for index in indices:
            solver.assert_and_track(self._tracked[index], str(index))
        return solver

    def _parse(self, formulas: Iterable[Formula]) -> list[z3.BoolRef]:
        texts = [_smtlib(formula) for formula in formulas]
        declared = dict.fromkeys(line for lines, _ in texts for line in lines)
        script = "".join([SORT_DECLARATION, *declared, *(assertion for _, assertion in texts)])
        return list(z3.parse_smt2_string(script, ctx=self._context))


@lru_cache(maxsize=16_384)
def _smtlib(formula: Formula) -> tuple[Sequence[str], str]:
    return declarations(formula), f"(assert {expression(formula)})"

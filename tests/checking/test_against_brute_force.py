"""From tagged English to verdict, against enumeration of small worlds."""

import operator
import random
from itertools import product

COMPARISONS = {"at most": operator.le, "at least": operator.ge, "less than": operator.lt, "more than": operator.gt}
VALUES = [step / 2 for step in range(16)]
TRAITS = ("tall", "calm", "brave")
PEOPLE = ("Ada", "Bo")


def test_two_duties_conflict_exactly_when_no_value_meets_both(checker):
    rng, seen = random.Random(3), set()
    for _ in range(60):
        readings, allowed = [], set(VALUES)
        for _ in range(2):
            (words, test), days, banned = (
                rng.choice(list(COMPARISONS.items())),
                rng.randint(1, 6),
                bool(readings) and rng.random() < 0.5,
            )
            force = "<mustnot>must not" if banned else "<must>must"
            readings.append(f"<who>Crew {force} <do>rest <limit>for {words} {days} days.")
            allowed &= {value for value in VALUES if test(value, days) != banned}
        found = any(finding.kind == "conflict" for finding in checker.findings(*readings))
        assert found == (not allowed), readings
        seen.add(found)
    assert seen == {True, False}


def random_statement(rng):
    """A reading, and its truth in a world, which is the set of traits of each of three individuals."""
    (one, other), person, sign = rng.sample(TRAITS, 2), rng.randrange(2), rng.random() < 0.6
    no, name = "" if sign else "<not>not ", f"<who:name>{PEOPLE[person]} <do>is"
    return rng.choice(
        [
            (f"{name} {no}<what>{one}.", lambda world: (one in world[person]) == sign),
            (
                f"{name} <either>either <what>{one} <alt>or {other}.",
                lambda world: len({one, other} & world[person]) == 1,
            ),
            (
                f"<if>If <who>someone <do>is <what>{one} <then>then <who>they <do>are {no}<what>{other}.",
                lambda world: all((other in traits) == sign for traits in world if one in traits),
            ),
        ]
    )


def test_claims_about_plain_facts(checker):
    subsets = [{trait for trait, has in zip(TRAITS, bits, strict=True) if has} for bits in product((0, 1), repeat=3)]
    rng, seen = random.Random(4), set()
    for _ in range(80):
        premises = [random_statement(rng) for _ in range(4)]
        worlds = [world for world in product(subsets, repeat=3) if all(holds(world) for _, holds in premises)]
        claim, holds = random_statement(rng)
        if worlds and "<if>" not in claim:
            truths = frozenset(map(holds, worlds))
            expected = "undetermined" if len(truths) == 2 else "entailed" if True in truths else "contradicted"
            assert checker.ask(claim, *(reading for reading, _ in premises)).verdict == expected, (claim, premises)
            seen.add(expected)
    assert len(seen) == 3

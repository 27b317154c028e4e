"""Readings made from templates, for what writers vary too little: connectives, negation and numbers."""

import random
from collections.abc import Callable

from grammars.reading.notation import parse_reading
from grammars.reading.tree import Node

COUNT = 900
NAMES = "Asha,Bruno,Celia,Dmitri,Elke,Farid,Greta,Hugo,Imani,Joss,Q,Model 7,Unit B,Port Ellery"
THINGS = "otter,heron,tailor,goat,red fox,pilot,badger,barn owl,robot,crab,baker,mole"
TRAITS = "shy,loud,damp,purple,clever,heavy,sour,brisk,grey,polite,old,flat,tidy,fierce,striped,warm"
KINDS = "a poet,a rower,an heir,a mammal,a chemist,an antique,a tenor,a planet"
VERBS = "follow,need,help,trust,want,fear,call,need,feed,greet,admire,like,hear,resemble"
PARTIES = "Drivers,Pupils,Suppliers,You,The Hirer,Wardens,Each trustee,Applicants"
ACTS = "store <what>fuel,keep <what>samples,hire <what>a van,pause <what>the plan,hold <what>the keys"
FORCES = (
    "<must>must,<must>shall,<mustnot>must not,<mustnot>may not,<mustnot>shall never,<mustnot>cannot,<may>may,"
    "<neednot>need not,<neednot>will not have to,<neednot>will not be required to,<shouldnot>should not"
)
COMPARING = "for,within,for up to,for no more than,for not less than,until at least,no sooner than,for over,every,after"
AMOUNTS = "3,ten,forty-five (45),18,two,twenty-one,120"
UNITS = "days,working days,hours,weeks,calendar months,years"


def generated() -> list[Node]:
    writer = _Writer(random.Random(0))
    shapes = [writer.fact, writer.rule, writer.rule, writer.conditional, writer.sweeping, writer.compound, writer.duty]
    lines = dict.fromkeys(shapes[number % len(shapes)]() for number in range(COUNT))
    return [parse_reading(_as_sentence(line)) for line in lines]


def _as_sentence(line: str) -> str:
    first = next(at for at in range(1, len(line)) if line[at - 1] == ">" and line[at] != "<")
    return f"{line[:first]}{line[first].upper()}{line[first + 1 :].rstrip(',')}."


class _Writer:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def fact(self) -> str:
        return f"{self._individual()} {self._predicate()}"

    def rule(self) -> str:
        subject, pronoun = self._rng.choice([("someone", "they"), ("something", "it"), ("a person", "she")])

        def about_them() -> str:
            return f"<who>{pronoun} {self._predicate(plural=pronoun == 'they')}"

        condition = f"<who>{subject} {self._predicate()}{self._and(about_them, self.fact)}"
        return self._if(condition, self._rng.choice([about_them, about_them, self.fact])())

    def conditional(self) -> str:
        return self._if(self.fact() + self._and(self.fact), self.fact())

    def sweeping(self) -> str:
        traits = ", ".join(self._rng.sample(TRAITS.split(","), self._rng.randint(1, 2)))
        subject = f"{self._pick('all ,')}{traits} {self._pick('things,people,animals')}"
        return f"<who>{subject} <do>are {self._pick('<not>not ,,')}<what>{self._pick(TRAITS)}"

    def compound(self) -> str:
        name = f"<who:name>{self._pick(NAMES)}"
        one, other = (f"{name} <do>is {self._choice()}" for _ in range(2))
        return self._rng.choice([one, self._if(one, other), f"<deny>it is false that {one}"])

    def duty(self) -> str:
        limit = " ".join(map(self._pick, (COMPARING, AMOUNTS, UNITS)))
        return (
            f"<who>{self._pick(PARTIES)} {self._pick(FORCES)}{self._pick(':,,,')} <do>{self._pick(ACTS)} <limit>{limit}"
        )

    def _choice(self) -> str:
        a, b = self._rng.sample([*TRAITS.split(","), *KINDS.split(",")], 2)
        return self._rng.choice(
            [
                f"<either>either <what>{a} <alt>or {b}",
                f"<not>neither <what>{a} <alt>nor {b}",
                f"<not>not <what>both {a} <also>and {b}",
                f"<what>{a} <alt>or {b}, <either>but not both",
                f"<what>{a} <and>and <not>not <what>{b}",
                f"<either>either <what>{a} <also>and {b}, <or>or <not>neither <what>{a} <alt>nor {b}",
            ]
        )

    def _if(self, condition: str, consequence: str) -> str:
        then = self._rng.choice([" <then>then ", " <then>then ", ", <then>then ", ", <then>"])
        return f"<if>if {condition}{then}{consequence}"

    def _and(self, *clauses: Callable[[], str]) -> str:
        return f" <and>and {self._rng.choice(clauses)()}" if self._rng.random() < 0.55 else ""

    def _individual(self) -> str:
        return f"<who:name>{self._pick(NAMES)}" if self._rng.random() < 0.3 else f"<who>the {self._pick(THINGS)}"

    def _predicate(self, plural: bool = False) -> str:
        negated = self._rng.random() < 0.3
        if self._rng.random() < 0.4:
            more = f" <also>and {self._pick(TRAITS)}" if not negated and self._rng.random() < 0.25 else ""
            return f"<do>{'are' if plural else 'is'} {'<not>not ' * negated}<what>{self._pick(TRAITS)}{more}"
        verb = f"<do>{self._pick(VERBS)}{'' if plural or negated else 's'} <what>the {self._pick(THINGS)}"
        return f"<not>{'do' if plural else 'does'} not {verb}" if negated else verb

    def _pick(self, choices: str) -> str:
        return self._rng.choice(choices.split(","))

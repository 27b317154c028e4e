"""What a sentence requires, allows and defines, in the flat form in which sentences are compared."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from auditor.meaning.quantities import Quantity

type Mode = Literal["must", "mustnot", "may", "neednot"]
type Strength = Literal["binding", "advice", "practice"]
type ExemptionKind = Literal["", "party", "thing", "detail", "condition", "without"]


@dataclass(frozen=True)
class Condition:
    text: str
    holds: bool = True
    quantity: Quantity | None = None
    """With one, the condition tests a number, and `text` says of what."""


@dataclass(frozen=True)
class Exemption:
    """A case that a rule leaves out."""

    conditions: tuple[Condition, ...]
    only: ExemptionKind = ""
    """The part of the rule that an "only" restricts, or "without" for a ban on acting without something."""


@dataclass(frozen=True)
class Act:
    verb: str
    thing: str
    details: tuple[str, ...] = ()
    every_thing: bool = False
    """The rule is about each such thing ("laptops"), not about some ("a receipt")."""
    sweeping: bool = False
    """It says "at any time", "always" or the like."""

    @cached_property
    def text(self) -> str:
        return " ".join(filter(None, [self.verb, self.thing, *self.details])) or "be"


@dataclass(frozen=True)
class Rule:
    mode: Mode
    strength: Strength
    """A plain statement is a practice: what a policy says is done, it is taken to require."""
    party: str
    act: Act
    conditions: tuple[Condition, ...] = ()
    exemptions: tuple[Exemption, ...] = ()
    bounds: tuple[Quantity, ...] = ()
    origin: Literal["stated", "only", "prerequisite", "converse", "fragment"] = "stated"
    """A converse is what a rule suggests for the case that it leaves out; a fragment is a number with no verb."""
    entitlement: bool = False
    named: bool = False
    """The party is a proper name, or one of "our" people."""
    is_for_everyone: bool = False
    """It says "everyone" or "anyone", and does not just leave its party unsaid."""

    @property
    def only_answers_claims(self) -> bool:
        return self.origin in ("converse", "fragment")


@dataclass(frozen=True)
class Definition:
    """Whatever is a `narrow`, and meets the conditions, is a `broad`; or, without `holds`, is not."""

    narrow: str
    conditions: tuple[Condition, ...]
    broad: str
    holds: bool = True


@dataclass(frozen=True)
class Waiver:
    """An exemption from the rules that `target` points to: "Clause 4 does not apply to interns"."""

    target: str
    exemption: Exemption

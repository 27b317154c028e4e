"""A rule as the phrases and sentences that are matched."""

from auditor.meaning.rules import Act, Rule

_STATES = ("", "be", "have", "remain")


def is_state(rule: Rule) -> bool:
    """Whether the party is what the rule is about ("Passwords must be long"), rather than who acts."""
    return rule.act.verb in _STATES or not rule.act.thing


def is_bare_fact(rule: Rule) -> bool:
    return rule.strength == "practice" and not (rule.act.details or rule.bounds or rule.act.sweeping)


def described(rule: Rule, with_party: bool = True) -> list[str]:
    """The phrases that are true of a case in which the rule's act is done."""
    conditions = [condition.text for condition in rule.conditions if condition.holds]
    return [*[rule.party] * with_party, rule.act.verb, rule.act.thing, *rule.act.details, *conditions]


def as_sentence(subject: str, act: Act) -> str:
    verb = {"be": "are", "": "have"}.get(act.verb, act.verb)
    return " ".join(filter(None, [subject, verb, act.thing, *act.details])) + "."

"""Whether the party of one rule falls under that of another."""

from auditor.linking.acts import described, is_bare_fact, is_state
from auditor.linking.matcher import Assumption, Match, Matcher, assume
from auditor.meaning.norms import always, atom
from auditor.meaning.rules import Rule
from auditor.meaning.words import content, head, stem, stems_of
from grammars.logic.build import implies

_ISSUERS = stems_of(
    "company firm organisation business employer landlord provider supplier seller operator club society association "
    "university school college hospital bank council hotel library agency studio venue"
)
_ADDRESSEES = stems_of(
    "employee staff worker member customer client user subscriber tenant resident guest student visitor buyer "
    "passenger patient participant holder"
)


def party_link(case: Rule, party: str, rule: Rule | None, matcher: Matcher) -> Assumption | None:
    """That whoever `case` is about is a `party`. `rule` is the one that names that party, if any."""
    if not party or not case.party or atom(party) == atom(case.party):
        return None
    match = _as_we_or_you(case, party, rule) if not content(party) or not content(case.party) else None
    if content(party):
        scope = [condition.text for condition in case.conditions if condition.holds]
        noun = stem(head(party))
        if (
            not matcher.says([head(case.party)], [noun])
            and noun in content(case.party)[:-1]
            and " of " not in case.party
            and stem(head(case.party)) != "member"
        ):
            return None  # a dog owner is no dog
        kind = matcher.says([case.party], [noun])
        match = match or (kind and matcher.says([case.party, *scope], content(party)))
        if not match and rule and is_state(rule) and not is_bare_fact(case) and rule.act.verb in ("", "be"):
            match = matcher.says(described(case), content(party))
        if not match and content(case.party) and not (is_bare_fact(case) and (rule is None or is_bare_fact(rule))):
            premise = ", ".join([case.party, *scope])
            match = matcher.judged(f"This is about {premise}.", f"This is about {party}.")
    return (
        assume("narrower", case.party, party, match, always(implies(atom(case.party), atom(party)))) if match else None
    )


def _as_we_or_you(case: Rule, party: str, rule: Rule | None) -> Match | None:
    one, other = case.party.lower(), party.lower()
    if other == "you":
        matches = one not in ("we", "us") and not case.named and stem(head(one)) not in _ISSUERS
    elif one == "you":
        matches = _ADDRESSEES.issuperset(content(other)) and bool(content(other))
    elif other in ("we", "us"):
        matches = case.named or stem(head(one)) in _ISSUERS or one in ("we", "us")
    else:
        matches = bool(rule and rule.named) or stem(head(other)) in _ISSUERS
    return Match("lexicon") if matches else None

"""Whether the party of one rule falls under that of another."""

from auditor.linking.descriptions import is_bare_fact
from auditor.linking.matcher import Assumption, Match, Matcher, assume
from auditor.meaning.norms import always, atom
from auditor.meaning.rules import Rule
from auditor.meaning.words import PRONOUNS, content, head, modifiers, stem, stems_of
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
    if not party or atom(party) == atom(case.party):
        return None
    match = _is_a(case, party, rule, matcher) if case.party else None
    # "A permit is required for a bonfire" names as its party what another rule has in its act.
    if (
        not match
        and rule
        and rule.origin == "stated"
        and not rule.act.verb
        and content(party)
        and not is_bare_fact(case)
    ):
        match = matcher.says([case.act.text], content(party))
    is_synonym = (
        match and match.source == "lexicon" and content(case.party) and matcher.says([party], content(case.party))
    )
    formula = always(implies(atom(case.party), atom(party)))
    return (
        assume("same" if is_synonym else "narrower", case.party or case.act.text, party, match, formula)
        if match
        else None
    )


def _is_a(case: Rule, party: str, rule: Rule | None, matcher: Matcher) -> Match | None:
    if not content(party) or not content(case.party):
        return _as_we_or_you(case, party, rule)
    noun, own_noun = stem(head(party)), head(case.party)
    scope = [one.text for one in case.conditions if one.holds and noun not in content(one.text)]
    is_only_a_modifier = noun in modifiers(case.party) and stem(own_noun) != "member"
    if is_only_a_modifier and not matcher.says([own_noun], [noun]):
        return None  # a dog owner is no dog
    return matcher.says([case.party], [noun]) and matcher.says([case.party, *scope], content(party))


def _as_we_or_you(case: Rule, party: str, rule: Rule | None) -> Match | None:
    one, other = case.party.lower(), party.lower()
    if {one, other} & PRONOUNS:
        return None
    if other == "you":
        matches = (
            one not in ("we", "us") and not case.named and stem(head(one)) not in _ISSUERS and len(one.split()) <= 3
        )
    elif one == "you":
        matches = _ADDRESSEES.issuperset(content(other)) and bool(content(other)) and not (rule and rule.named)
    elif other in ("we", "us"):
        matches = case.named or stem(head(one)) in _ISSUERS or one in ("we", "us")
    else:
        matches = bool(rule and rule.named) or stem(head(other)) in _ISSUERS
    return Match("lexicon") if matches else None

"""From statements to rules, definitions and waivers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from auditor.meaning.acts import sort_phrases
from auditor.meaning.clauses import About, Clause, Denied, Expression, Joined, Phrase, Statement, as_state, clauses_in
from auditor.meaning.conditions import (
    Conjunction,
    alternatives,
    excepted,
    together,
)
from auditor.meaning.implied import implied_rules
from auditor.meaning.rules import Definition, Exemption, ExemptionKind, Mode, Rule, Strength, Waiver
from auditor.meaning.words import (
    DETERMINERS,
    EVERYONE,
    PRONOUNS,
    base_verb,
    head,
    is_plural,
    split_modifier,
    tokens,
    trimmed,
)

_MODES: dict[str, Mode] = {
    "": "must",
    "must": "must",
    "should": "must",
    "mustnot": "mustnot",
    "shouldnot": "mustnot",
    "may": "may",
    "neednot": "neednot",
}
_SLOTS: dict[str, ExemptionKind] = {"who": "party", "what": "thing"}
_RULE_NAME = re.compile(
    r"^(?:this|that|it|these)$|\b(?:rule|clause|section|paragraph|article|requirement|restriction|prohibition|limit"
    r"|obligation|ban|provision|foregoing)s?\b",
    re.IGNORECASE,
)


@dataclass
class Extracted:
    rules: list[Rule] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    waivers: list[Waiver] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Words that no rule accounts for."""
    complete: bool = True


def extract(statements: list[Statement], is_claim: bool, is_sure: bool) -> Extracted:
    made = Extracted()
    for statement in statements:
        made.definitions += [Definition(example, (), kind) for example, kind in statement.examples]
        asserted = list(_asserted(statement.main, None, False, made.skipped))
        made.complete &= len(asserted) == len(list(clauses_in(statement.main)))
        for subject, clause, negated in asserted:
            if subject and set(tokens(subject.words)) <= PRONOUNS:
                subject = _antecedent(statement, statements) or subject
            if clause.force == "might" and not is_sure and _could_permit(clause, is_claim):
                made.skipped += [] if is_claim else [clause.force_words]
                clause = replace(clause, force="may")
            if clause.force == "might":
                made.skipped.append(" ".join([clause.force_words, *(phrase.words for phrase in clause.phrases)]))
            elif waivers := _waivers(subject, clause, negated, statement):
                made.waivers += waivers
            else:
                for noun, one in _as_membership(subject, clause):
                    rules = _rules(noun, one, negated, statement, is_claim)
                    made.rules += rules
                    made.definitions += _definitions(rules)
    made.rules = list(dict.fromkeys(made.rules))
    return made


def _could_permit(clause: Clause, is_claim: bool) -> bool:
    """A "may" that the model took for a mere possibility still clashes with a ban, and a claim asks what is allowed."""
    return tokens(clause.force_words)[:1] in (("may",), ("can",)) and (is_claim or base_verb(clause.verb) != "be")


def _asserted(
    expression: Expression, subject: Phrase | None, negated: bool, skipped: list[str]
) -> Iterator[tuple[Phrase | None, Clause, bool]]:
    """The clauses that hold on their own. One of several alternatives does not."""
    match expression:
        case Clause():
            yield subject, expression, negated
        case Denied(body):
            yield from _asserted(body, subject, not negated, skipped)
        case About(noun, body) if not negated and noun.mark != "some":
            yield from _asserted(body, noun, negated, skipped)
        case Joined(connective, parts):
            members = [one for part in parts for one in _asserted(part, subject, negated, skipped)]
            if ((connective == "and") != negated and (connective != "xor" or not negated)) or all(
                clause.having("means", "includes") for _, clause, _ in members
            ):
                yield from members
            elif any(clause.force for _, clause, _ in members):
                # Each way of meeting a duty is allowed; that one of them is needed is not kept.
                skipped.append("or")
                yield from ((noun, replace(one, force="may"), no) for noun, one, no in members if one.force == "must")
        case About(noun, Clause(force) as clause) if force:
            skipped.append(" ".join([noun.words, *(phrase.words for phrase in clause.phrases)]))


def _antecedent(statement: Statement, statements: list[Statement]) -> Phrase | None:
    earlier = [*statement.parts[1:], *(other.main for other in statements)]
    for part in earlier:
        while isinstance(part, Joined | Denied):
            part = part.parts[0] if isinstance(part, Joined) else part.body
        if isinstance(part, About) and not set(tokens(part.subject.words)) <= PRONOUNS:
            return part.subject
    return None


def _waivers(subject: Phrase | None, clause: Clause, negated: bool, statement: Statement) -> list[Waiver]:
    nouns = clause.having("what", "how")
    stated = together(*(alternatives(part) for kind, part in statement.sides if kind == "if"))
    if subject and base_verb(clause.verb).startswith("apply") and (negated or clause.force in ("mustnot", "neednot")):
        target, cases = subject.words, together(stated, *map(excepted, nouns))
    elif subject and clause.force == "neednot" and not clause.verb and nouns:
        target, cases = nouns[0].words, together(stated, excepted(subject))
    else:
        return []
    return [Waiver(target, Exemption(case)) for case in cases if case] if _RULE_NAME.search(target) else []


def _as_membership(subject: Phrase | None, clause: Clause) -> list[tuple[Phrase | None, Clause]]:
    """Both "A includes B" and "A means B" say that B is an A."""
    verb, named = base_verb(clause.verb), [one for one in clause.having("what") if tokens(one.words)[:1] == ("the",)]
    # "The officers are the Chair and the Treasurer" lists them.
    lists = subject and verb == "be" and named and is_plural(subject.words) and not is_plural(named[0].words)
    if not subject or not (clause.having("means", "includes") or verb == "include" or lists):
        return [(subject, clause)]
    term = Clause("", "", "who", (Phrase("do", "is"), replace(subject, role="what", only=False)))
    if not (members := clause.having("what")):
        return [(subject, as_state(clause))]
    details = tuple(Clause("", "", "who", (phrase,)) for phrase in clause.having("how", "limit"))
    return [(replace(one, role="who", fronted=True, relatives=one.relatives + details), term) for one in members]


def _definitions(rules: list[Rule]) -> Iterator[Definition]:
    for rule in rules:
        is_membership = rule.act.verb == "be" and rule.strength == "practice" and rule.origin == "stated"
        if is_membership and rule.party and rule.act.thing and not rule.bounds:
            broad = rule.act.text.removeprefix("be ")
            if rule.named:  # the mother of Ann is a mother, and is not Ann
                broad = split_modifier(broad.partition(" than ")[0], keep=frozenset())[0]
            yield Definition(rule.party, rule.conditions, trimmed(broad, DETERMINERS), rule.mode == "must")


def _rules(subject: Phrase | None, clause: Clause, negated: bool, statement: Statement, is_claim: bool) -> list[Rule]:
    mode = _MODES[clause.force]
    if negated and mode in ("must", "may"):
        mode = "mustnot"
    subjects = [replace(subject, role=clause.subject_role)] if subject else []
    phrases = [*subjects, *(phrase for phrase in clause.phrases if phrase.words)]
    ways, exemptions = _sides(statement, is_claim)
    rules = _rules_from(phrases, clause, mode, ways, exemptions)

    # "Only" adds a ban on the same act everywhere else.
    focus = [phrase for phrase in phrases if phrase.only and phrase.role != "limit"]
    required = [part for kind, part in statement.sides if kind in ("only if", "iff")]
    if mode in ("must", "may") and (focus or required):
        rest = [phrase for phrase in phrases if phrase not in focus and phrase.role != "limit"]
        kept = [Exemption(way, "condition") for way in together(*map(alternatives, required))] if required else []
        for phrase in focus:
            slot = _SLOTS.get(phrase.role, "detail")
            kept += [Exemption(way, slot) for way in excepted(phrase)]
        plain_ways, _ = _sides(
            replace(statement, sides=tuple(s for s in statement.sides if s[1] not in required)), is_claim
        )
        bans = _rules_from(rest, clause, "mustnot", plain_ways, [*exemptions, *kept])
        rules = [replace(rule, mode="may") if clause.force else rule for rule in rules]
        rules += [replace(ban, origin="only") for ban in bans]
    return [made for rule in rules for made in implied_rules(rule)]


def _sides(statement: Statement, is_claim: bool) -> tuple[list[Conjunction], list[Exemption]]:
    ways: list[Conjunction] = [()]
    exemptions: list[Exemption] = []
    for kind, part in statement.sides:
        if kind == "unless":
            exemptions += map(Exemption, alternatives(part))
        elif kind != "even if" or is_claim:  # a rule holds "even if" not; a claim asks about that case
            ways = together(ways, alternatives(part))
    return ways, exemptions


def _rules_from(
    phrases: list[Phrase], clause: Clause, mode: Mode, ways: list[Conjunction], exemptions: list[Exemption]
) -> list[Rule]:
    parts = sort_phrases(phrases, clause.verb, mode)
    strength: Strength = "advice" if "should" in clause.force else "binding" if clause.force else "practice"
    rule = Rule(
        parts.mode,
        strength,
        parts.party,
        parts.act,
        exemptions=(*exemptions, *parts.exemptions),
        bounds=tuple(parts.bounds),
        entitlement="entitle" in clause.force_words.lower(),
        named=parts.named,
        is_for_everyone=any(one.role == "who" and head(one.words) in EVERYONE for one in phrases),
        origin="stated" if clause.verb or clause.force or not parts.bounds else "fragment",
    )
    return [replace(rule, conditions=way) for way in together(ways, parts.ways)]

"""Everything that the checks and the user need to know about one reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from auditor.meaning.accounting import (
    conditions_set_aside,
    doubts_about,
    forceless_wording,
    is_all_aside,
    is_garbled,
    unused_words,
)
from auditor.meaning.classical import classical_formula, individuals_in, instance_formula
from auditor.meaning.clauses import About, Statement, clauses_in, names_in
from auditor.meaning.english import statement_in_english
from auditor.meaning.expansion import statements
from auditor.meaning.extraction import extract
from auditor.meaning.norms import axioms, rule_formula
from auditor.meaning.properties import Property, properties
from auditor.meaning.repairs import repaired
from auditor.meaning.rules import Condition, Definition, Rule, Waiver
from auditor.meaning.words import tokens
from auditor.premise import Premise
from auditor.results import Meaning, Translation
from grammars.logic.build import all_of
from grammars.logic.english import formula_in_english
from grammars.logic.parser import FormulaError, parse_formula
from grammars.logic.smtlib import to_smtlib
from grammars.logic.symbols import print_formula
from grammars.logic.tree import Formula, Truth
from grammars.reading.notation import NotationError, parse_reading
from grammars.reading.tree import Node

_OTHER_ITEMS = Condition("the other conditions in the list")


@dataclass(frozen=True)
class Interpretation:
    meaning: Meaning
    facts: tuple[Formula, ...] = ()
    """Its plain statements, in classical logic."""
    all_plain: bool = False
    literal: Formula | None = None
    """The whole sentence in classical logic, with each force as part of its verb. It only answers claims."""
    properties: tuple[Property, ...] = ()
    rules: tuple[Rule, ...] = ()
    rules_say_all: bool = False
    """False where an "or", a "some" or a hedge has no rule of its own."""
    definitions: tuple[Definition, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    despite: tuple[str, ...] = ()
    yields: tuple[str, ...] = ()
    wording: tuple[str, ...] = ()
    """Its words without their force, however the reading groups them."""
    instance: Formula | None = None
    """Its other meaning, where a plain claim about "a ferry" may be about just one."""
    names: tuple[str, ...] = ()
    individuals: tuple[str, ...] = ()
    """The words for each single thing: its names, and also "the museum" and "it"."""
    rules_of_some: tuple[Rule, ...] = ()
    """For a claim about "some fees": its rules, with the "some" as a word for the judge to weigh."""

    @property
    def binding(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.strength == "binding" and rule.origin in ("stated", "only")]

    @property
    def formula(self) -> Formula:
        return all_of([*self.facts, *map(rule_formula, self.binding)])


def interpret(premise: Premise) -> Interpretation:
    sentence = premise.sentence
    lead_in_words = len(sentence.lead_in.split())
    return _interpret(
        premise.reading, premise.confidence, sentence.document == "claim", sentence.list_joiner, lead_in_words
    )


def translation(premise: Premise) -> Translation:
    made = interpret(premise)
    if not made.facts and not made.rules:
        return Translation(premise.sentence.text, made.meaning, "", "")
    advice = [rule_formula(rule) for rule in made.rules if rule.strength == "advice" and rule.origin == "stated"]
    formula = all_of([made.formula, *advice])
    return Translation(premise.sentence.text, made.meaning, print_formula(formula), to_smtlib([("sentence", formula)]))


def theory_smtlib(premises: Sequence[Premise]) -> str:
    made = {premise.sentence.id: interpret(premise) for premise in premises}
    named = [(id, one.formula) for id, one in made.items() if one.facts or one.binding]
    modes = all_of(axioms(rule) for one in made.values() for rule in one.binding)
    return to_smtlib([*named, ("modes", modes)], {premise.sentence.id: premise.sentence.text for premise in premises})


@lru_cache(maxsize=1 << 15)
def _interpret(
    reading: str | None, confidence: float | None, is_claim: bool, joiner: str, lead_in_words: int
) -> Interpretation:
    unread = Interpretation(Meaning(reading, "unread", "Not understood."))
    if reading is None:
        return unread
    try:
        tree = repaired(parse_reading(reading))
        first = tree.children[0]
        formula = parse_formula(first.words) if first.tag == "formula" else None
    except NotationError, FormulaError:
        return unread
    if formula:
        return Interpretation(Meaning(reading, "checked", formula_in_english(formula)), (formula,), True, formula)
    doubts = doubts_about(confidence)
    if first.tag == "skip" or (not is_claim and is_all_aside(tree)):
        return Interpretation(Meaning(reading, "no-rule", "States no rule.", doubts=doubts))
    said = statements(tree)
    if not said or is_garbled(tree) or any(map(_is_vacuous, said)):
        return unread

    plain = [one for one in said if _is_plain(one)]
    made = extract(said, is_claim, is_sure=confidence is None)
    rules, incomplete = _as_list_item(made.rules, tree, joiner, lead_in_words)
    # A condition that was set aside still limits the rule, to cases that nothing else describes.
    unknown = tuple(map(Condition, conditions_set_aside(tree)))
    rules = [replace(rule, conditions=rule.conditions + unknown) for rule in rules]
    set_aside = (*unused_words(tree), *made.skipped, *incomplete)
    meaning = Meaning(
        reading,
        "partial" if set_aside else "checked",
        " ".join(map(statement_in_english, said)),
        set_aside,
        doubts,
        parties=tuple(dict.fromkeys(rule.party for rule in rules if rule.party and rule.strength != "practice")),
        defines=tuple(dict.fromkeys(definition.broad for definition in made.definitions))
        if any(node.tag in ("means", "includes") for node in tree.walk())
        else (),
    )
    # A statement that gives way to another, or is one alternative of a list, is no fact on its own.
    facts = (
        () if incomplete or unknown else tuple(classical_formula(one) for one in plain if not one.yields + one.despite)
    )
    return Interpretation(
        meaning,
        facts,
        len(facts) == len(said),
        None
        if incomplete or unknown or any(one.yields for one in said)
        else all_of(classical_formula(one, is_claim) for one in said),
        tuple(dict.fromkeys(one for statement in said for one in properties(statement))),
        tuple(rules),
        made.complete and not made.skipped,
        tuple(made.definitions),
        tuple(made.waivers),
        despite=tuple(words for one in said for words in one.despite),
        yields=tuple(words for one in said for words in one.yields),
        wording=forceless_wording(tree),
        instance=instance_formula(said[0]) if is_claim and len(facts) == len(said) == 1 else None,
        rules_of_some=tuple(extract([*map(_unmarked, said)], is_claim, confidence is None).rules)
        if is_claim and not rules
        else (),
        names=tuple(dict.fromkeys(name for one in said for name in names_in(one))),
        individuals=tuple(words for one in plain for words in individuals_in(one, is_claim)),
    )


def _is_vacuous(statement: Statement) -> bool:
    """A condition with its verb left out ("if he does not") can never be met, which would make anything follow."""
    return bool(statement.sides) and isinstance(classical_formula(statement), Truth)


def _unmarked(statement: Statement) -> Statement:
    main = statement.main
    if not isinstance(main, About):
        return statement
    return replace(statement, main=replace(main, subject=replace(main.subject, mark="")))


def _is_plain(statement: Statement) -> bool:
    """Not so for "you", who is whoever is in the situation at hand, nor for a row of a table."""
    clauses = list(clauses_in(statement.main))
    is_about_you = isinstance(statement.main, About) and tokens(statement.main.subject.words) == ("you",)
    is_row = not any(clause.verb for clause in clauses) and any(clause.having("limit") for clause in clauses)
    return not any(clause.force for clause in clauses) and not is_about_you and not is_row


def _as_list_item(rules: list[Rule], tree: Node, joiner: str, lead_in_words: int) -> tuple[list[Rule], list[str]]:
    """One item of "must do A or B" is no duty, and one of "if A and B" is not enough."""
    position, part_of_item = 0, ""
    for part in (part for statement in tree.children for part in statement.children):
        part_of_item = part.tag if position <= lead_in_words else part_of_item
        position += len(part.text.split())
    if part_of_item == "if" and joiner == "and" and lead_in_words:
        weakened = [
            rule if rule.origin == "only" else replace(rule, conditions=(*rule.conditions, _OTHER_ITEMS))
            for rule in rules
        ]
    elif part_of_item == "if" and joiner == "or":
        weakened = [rule for rule in rules if rule.origin not in ("only", "prerequisite")]
    elif part_of_item in ("main", "then") and joiner == "or" and lead_in_words:
        weakened = [
            replace(rule, mode="may") if rule.mode == "must" and rule.strength != "practice" else rule for rule in rules
        ]
    else:
        weakened = rules
    return weakened, [joiner] if weakened != rules else []

"""What the logic takes a sentence to say, in plain English."""

from collections.abc import Sequence

from auditor.meaning.clauses import About, Clause, Denied, Expression, Joined, Phrase, Statement
from auditor.meaning.quantities import Quantity, parse_quantity
from auditor.meaning.rules import Condition, Rule
from auditor.meaning.units import UNITS
from auditor.meaning.words import DETERMINERS, PRONOUNS, content, tokens, trimmed

_FORCES = {
    "must": "must",
    "mustnot": "must not",
    "may": "may",
    "neednot": "need not",
    "should": "should",
    "shouldnot": "should not",
    "might": "might",
}
_VERBLESS = {"must": "required", "mustnot": "not allowed", "may": "allowed", "neednot": "not required"}
_VERBLESS |= {"should": "advised", "shouldnot": "advised against", "might": "possible"}
_OPERATORS = {"<": "under", "<=": "at most", "=": "exactly", ">=": "at least", ">": "over"}
_SIDES = {"iff": "exactly when", "only if": "but only if"}


def statement_in_english(statement: Statement) -> str:
    parts = [_expression(statement.main)]
    parts += [f"{_SIDES.get(kind, kind)} {_expression(part)}" for kind, part in statement.sides]
    parts += [f"taking priority ({trimmed(words)})" for words in statement.despite]
    parts += [f"giving way ({trimmed(words)})" for words in statement.yields]
    text = ", ".join(parts)
    return f"{text[:1].upper()}{text[1:]}."


def _condition(condition: Condition) -> str:
    return f"{condition.text} {condition.quantity.text}".strip() if condition.quantity else condition.text


def case_in_english(party: str, conditions: Sequence[Condition]) -> str:
    measured = [condition.text for condition in conditions if condition.quantity]
    # A number's own words repeat those of the plain condition beside it.
    shown = [
        one
        for one in conditions
        if one.quantity or not any(set(content(one.text)) <= set(content(text)) for text in measured)
    ]
    where = " and ".join(dict.fromkeys(f"“{_condition(one)}”{'' if one.holds else ' is not so'}" for one in shown))
    return ", where ".join(filter(None, [party, where])) if party else where


def rule_in_english(rule: Rule) -> str:
    act = " ".join([rule.act.text, *(bound.text for bound in rule.bounds)])
    if rule.strength == "practice":
        return f"says that “{act}” {'holds' if rule.mode == 'must' else 'does not hold'}"
    verbs = {"must": "requires", "mustnot": "forbids", "may": "allows", "neednot": "does not require"}
    if rule.strength == "advice":
        verbs |= {"must": "advises", "mustnot": "advises against"}
    return f"{verbs[rule.mode]} “{act}”"


def _expression(expression: Expression, subject: str = "", nested: bool = False) -> str:
    match expression:
        case Clause():
            return _clause(expression, subject)
        case About(noun, Denied(body), True):
            return _expression(body, f"no {trimmed(_phrase(noun), DETERMINERS)}", nested)
        case About(noun, body):
            return _expression(body, _phrase(noun), nested)
        case Denied(body):
            return f"it is not so that {_expression(body, subject, nested=True)}"
        case Joined(connective, parts):
            text = ("; and " if connective == "and" else "; or ").join(_expression(p, subject, True) for p in parts)
            text = f"either {text}, but not both" if connective == "xor" else text
            return f"[{text}]" if nested else text


def _clause(clause: Clause, subject: str) -> str:
    order = sorted(
        clause.phrases, key=lambda phrase: (not phrase.role.startswith(("do", "mean", "incl")), phrase.fronted)
    )
    words = " ".join(
        f"by {_phrase(phrase)}"
        if phrase.role == "who" and clause.subject_role == "what" and clause.verb
        else f"for {_phrase(phrase)}"
        if phrase.role == "who" and subject
        else _phrase(phrase)
        for phrase in order
    )
    if not clause.force:
        return f"{subject} {words}".strip()
    if not clause.verb or (not subject and clause.force_words and clause.verb.endswith(("ing", "ion", "ure"))):
        return f"{_VERBLESS[clause.force]}: {' — '.join(filter(None, [subject, words]))}"
    return f"{subject or 'one'} {_FORCES[clause.force]} {words}"


def _phrase(phrase: Phrase) -> str:
    words = phrase.words
    if phrase.role == "limit":
        words = _quantity(words)
    elif phrase.role == "except" and tokens(words)[:1] not in (("except",), ("without",)):
        words = f"(exception: {words})"
    it = "" if set(tokens(words)) <= PRONOUNS else "which"
    extras = [*map(_quantity, phrase.sizes), *(f"({_expression(relative, it)})" for relative in phrase.relatives)]
    return " ".join(["only"] * phrase.only + [words, *extras])


def _quantity(words: str) -> str:
    quantity = parse_quantity(words)
    return f"{trimmed(words)} [{_comparisons(quantity)}]" if quantity else trimmed(words)


def _comparisons(quantity: Quantity) -> str:
    """The number as the solver has it, so that a misread direction or unit shows."""
    if quantity.is_endless:
        return "no end"
    if quantity.is_point_in_time:
        return {"<": "before", "<=": "by", "=": "at", ">=": "from", ">": "after"}[quantity.comparisons[0][0]] + " then"
    dimension, size = UNITS.get(quantity.unit, ("", 1))
    unit = {"count": "", "money": "", "age": "years old"}.get(quantity.dimension, quantity.dimension)
    if dimension == quantity.dimension == "days":
        unit = f"{quantity.unit}s"
    else:
        size = 1
    tests = " and ".join(
        f"{_OPERATORS[operator]} {round(float(value / size), 2):.12g}" for operator, value in quantity.comparisons
    )
    return " ".join(filter(None, [tests, unit, "apart" * (quantity.sense == "every")]))

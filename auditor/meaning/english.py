"""What the logic takes a sentence to say, in plain English."""

from collections.abc import Sequence

from auditor.meaning.clauses import About, Clause, Denied, Expression, Joined, Phrase, Statement
from auditor.meaning.quantities import Quantity, parse_quantity
from auditor.meaning.rules import Condition, Rule
from auditor.meaning.units import UNITS
from auditor.meaning.words import DETERMINERS, base_verb, content, is_plural, lemma, tokens, trimmed
from grammars.reading.tags import VERBS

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
    sides = [f"{_SIDES.get(kind, kind)} {_expression(part)}" for kind, part in statement.sides]
    main = _expression(statement.main)
    parts = [main, *sides] if statement.main_first else [*sides, f"then {main}" if sides else main]
    parts += [f"overriding other rules ({trimmed(words)})" for words in statement.despite]
    parts += [f"unless overridden ({trimmed(words)})" for words in statement.yields]
    text = ", ".join(parts)
    return f"{text[:1].upper()}{text[1:]}."


def condition_in_english(condition: Condition) -> str:
    return _condition(condition) if condition.holds else f"not {_condition(condition)}"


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


def _expression(expression: Expression, subject: str = "", negated: bool = False, nested: bool = False) -> str:
    match expression:
        case Clause():
            return _clause(expression, subject, negated)
        case Denied(body):
            return _expression(body, subject, not negated, nested)
        case About() | Joined("xor") if negated:
            return f"it is not so that {_expression(expression, subject, nested=True)}"
        case About(noun, Denied(body), True) if noun.mark != "name" and content(noun.words):
            return _expression(body, f"no {trimmed(phrase_in_english(noun), DETERMINERS)}", nested=nested)
        case About(noun, body, none):
            return _expression(
                body, "anyone" if none and not content(noun.words) else phrase_in_english(noun), nested=nested
            )
        case Joined(connective, parts):
            is_and = (connective == "and") != negated
            texts = [_expression(part, subject, negated, not _is_alike(part, connective)) for part in parts]
            text = ("; and " if is_and else "; or ").join(texts)
            text = f"either {text}, but not both" if connective == "xor" else text
            return f"[{text}]" if nested else text
    raise AssertionError(expression)


def _is_alike(part: Expression, connective: str) -> bool:
    """Brackets are needed only where "and" and "or" mix."""
    while isinstance(part, About):
        part = part.body
    return isinstance(part, Joined) and part.connective == connective


def _clause(clause: Clause, subject: str, negated: bool) -> str:
    verb, is_passive = clause.verb, clause.subject_role == "what"
    others = sorted(
        (phrase for phrase in clause.phrases if phrase.role not in VERBS), key=lambda phrase: phrase.fronted
    )
    doer = "by " if is_passive and verb else "for " if subject or not verb else "by "
    rest = " ".join(doer * (phrase.role == "who") + phrase_in_english(phrase) for phrase in others)
    if not clause.force:
        return " ".join(filter(None, [subject, _negated(verb, subject) if negated else verb, rest]))
    force = "mustnot" if negated and clause.force in ("must", "may") else clause.force
    if not verb or (not subject and clause.force_words and verb.endswith(("ing", "ion", "ure", "ment"))):
        return f"{_VERBLESS[force]}: {(' ' if is_passive or verb else ' — ').join(filter(None, [subject, verb, rest]))}"
    return f"{subject or 'one'} {_FORCES[force]} {verb[0].lower()}{verb[1:]} {rest}".strip()


def _negated(verb: str, subject: str) -> str:
    first, _, rest = verb.partition(" ")
    if lemma(first.lower()) in ("be", "can", "will") or (rest and lemma(first.lower()) in ("have", "do")):
        return f"{first} not {rest}".strip()
    if verb.endswith("ed") or not verb:
        return f"not {verb}"
    return f"{'does' if first.endswith('s') or not is_plural(subject) else 'do'} not {base_verb(verb)}"


def phrase_in_english(phrase: Phrase) -> str:
    words = phrase.words
    if phrase.role == "limit":
        words = _quantity(words)
    elif phrase.role == "except" and tokens(words)[:1] not in (("except",), ("without",)):
        words = f"(exception: {words})"
    extras = [*map(_quantity, phrase.sizes), *(f"({_expression(relative)})" for relative in phrase.relatives)]
    return " ".join(["only"] * phrase.only + [words, *extras])


def _quantity(words: str) -> str:
    quantity = parse_quantity(words)
    shown, understood = trimmed(words), _comparisons(quantity) if quantity else ""
    return shown if understood in shown else f"{shown} [{understood}]"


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

"""What the logic takes a sentence to say, in plain English."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.meaning.clauses import About, Clause, Denied, Expression, Joined, Phrase, Statement
from auditor.meaning.quantities import Quantity, parse_quantity
from auditor.meaning.rules import Condition, Rule
from auditor.meaning.units import UNITS
from auditor.meaning.words import (
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    base_verb,
    content,
    is_participle,
    is_plural,
    lemma,
    tokens,
    trimmed,
)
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
_NEGATED_FORCES = {"must": "must not", "may": "must not", "should": "should not", "might": "might not"}
_HAVING = {"must": "must have", "mustnot": "may not have", "may": "may have", "neednot": "need not have"}
_VERBLESS = {"must": "required", "mustnot": "not allowed", "may": "allowed", "neednot": "not required"}
_VERBLESS |= {"should": "advised", "shouldnot": "advised against", "might": "possible"}
_OPERATORS = {"<": "under", "<=": "at most", "=": "exactly", ">=": "at least", ">": "over"}
_RELATIVE = "that"
_SIDES = {"iff": "exactly when", "only if": "but only if"}


def statement_in_english(statement: Statement) -> str:
    sides = [f"{_SIDES.get(kind, kind)} {_expression(part)}" for kind, part in statement.sides]
    main = _expression(statement.main)
    is_conditional = any(kind == "if" for kind, _ in statement.sides)
    parts = [main, *sides] if statement.main_first else [*sides, f"then {main}" if is_conditional else main]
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
        case Clause(force) if negated and force.endswith("not"):
            return f"it is not so that {_clause(expression, subject, False)}"
        case Clause():
            return _clause(expression, subject, negated)
        case Denied(body):
            return _expression(body, subject, not negated, nested)
        case About() | Joined("xor") if negated:
            return f"it is not so that {_expression(expression, subject, nested=True)}"
        case About(noun, Denied(body), True) if noun.mark != "name" and tokens(noun.words)[:1] != ("the",):
            return _expression(body, _none_of(noun), nested=nested)
        case About(noun, body):
            lacks_its_noun = not PREPOSITIONS.isdisjoint(tokens(noun.words)[:1])  # "Nothing in this notice shall"
            return _expression(body, "anything " * lacks_its_noun + phrase_in_english(noun), nested=nested)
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


def _none_of(noun: Phrase) -> str:
    words = phrase_in_english(noun)
    if words.startswith(("anyone", "anybody", "anything")):
        return words.replace("anyone", "no one", 1) if words.startswith("anyone") else words.replace("any", "no", 1)
    words = trimmed(words, DETERMINERS)
    first = "".join(tokens(words)[:1])
    return f"{'none' if first == 'of' else 'nothing' if first in PREPOSITIONS else 'no'} {words}"


def _clause(clause: Clause, subject: str, negated: bool) -> str:
    front = [f"{phrase_in_english(one)}," for one in clause.phrases if one.fronted and one.role not in VERBS]
    phrases = [one for one in clause.phrases if not one.fronted or one.role in VERBS]
    if subject == _RELATIVE and clause.verb and phrases[0].role == "who":  # "the code that you wrote"
        subject = f"{subject} {phrase_in_english(phrases.pop(0))}"
    elif subject == _RELATIVE and not clause.force and not negated and not _is_finite(clause.verb):
        subject = ""
    doer = "by " if clause.verb and (clause.subject_role == "what" or not subject) else "for "
    words = [doer * (one.role == "who") + phrase_in_english(one) for one in phrases]
    verb = next((at for at, one in enumerate(phrases) if one.role in VERBS), None)
    if not clause.force:
        if negated and verb is None:
            words.insert(0, "not")
        elif negated and verb is not None:
            auxiliary, rest = _negated(words[verb], subject, helps=len(clause.having(*VERBS)) > 1)
            words[verb] = rest
            words.insert(0, auxiliary)
        return " ".join(filter(None, [*front, subject, *words]))
    if verb is None and clause.subject_role == "who" and subject and clause.having("what") and clause.force in _HAVING:
        return " ".join([*front, subject, _HAVING["mustnot" if negated else clause.force], *words])
    is_a_noun = not subject and clause.force_words and clause.verb.endswith(("ing", "ion", "ure", "ment"))
    if verb is None or is_a_noun:
        return " ".join(filter(None, [*front, f"{'not ' * negated}{_VERBLESS[clause.force]}:", subject, *words]))
    words[verb] = _after_a_modal(words[verb])
    force = (_NEGATED_FORCES if negated else _FORCES)[clause.force]
    return " ".join([*front, subject or "one", force, *words])


def _after_a_modal(verb: str) -> str:
    first, *rest = verb.removeprefix("to ").split()
    first = first.lower()
    is_inflected = first.endswith(("s", "ing")) or lemma(first) == "be"
    return " ".join([lemma(first) if is_inflected else first, *rest])


def _is_finite(verb: str) -> bool:
    """Not so for "signed" in "a form signed by Ann"."""
    first = "".join(tokens(verb)[:1])
    return bool(first) and (lemma(first) in ("be", "have") or not (is_participle(first) or first.endswith("ing")))


def _as_inside_a_sentence(words: str) -> str:
    first = words.partition(" ")[0]
    is_small = first.istitle() and first.lower() in {*DETERMINERS, *PREPOSITIONS, *PRONOUNS, "we", "you"}
    return words[0].lower() + words[1:] if is_small and words != "A" else words


def _negated(verb: str, subject: str, helps: bool) -> tuple[str, str]:
    """Such as "does not" and "read", which an adverb may come between. `helps` if another verb follows."""
    first, _, rest = verb.partition(" ")
    if lemma(first.lower()) in ("be", "can", "will") or ((rest or helps) and lemma(first.lower()) in ("have", "do")):
        return f"{first} not", rest
    if verb.endswith("ed"):
        return "not", verb
    is_many = is_plural(subject) or subject.lower() in ("we", "you", "they", "i")
    return "do not" if is_many and not first.endswith("s") else "does not", base_verb(verb)


def phrase_in_english(phrase: Phrase) -> str:
    words = _as_inside_a_sentence(phrase.words) if phrase.mark != "name" else phrase.words
    if phrase.role == "limit":
        words = _quantity(words)
    elif phrase.role == "except" and tokens(words)[:1] not in (("except",), ("without",)):
        words = f"(exception: {words})"
    extras = [
        *map(_quantity, phrase.sizes),
        *(f"({_expression(relative, _RELATIVE)})" for relative in phrase.relatives),
    ]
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
    if quantity.sense == "every" and quantity.dimension == "days":
        whole = (unit for unit in ("year", "month", "week") if not quantity.comparisons[0][1] % UNITS[unit][1])
        quantity = replace(quantity, unit=next(whole, "day"))
    dimension, size = UNITS.get(quantity.unit, ("", 1))
    unit = {"count": "", "money": "", "age": "years old"}.get(quantity.dimension, quantity.dimension)
    if dimension != "days" or quantity.dimension != "days":
        size = 1
    else:
        unit = quantity.unit + "s" * any(value != size for _, value in quantity.comparisons)
    tests = " and ".join(
        f"{'from' if quantity.onwards else _OPERATORS[operator]} {round(float(value / size), 2):.12g}"
        for operator, value in quantity.comparisons
    )
    return " ".join(filter(None, [tests, unit, "apart" * (quantity.sense == "every")]))

"""The words of a <limit> or <sized> phrase as comparisons on one dimension."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from text_to_num import alpha2digit

from auditor.meaning.units import FREQUENCIES, MONTHS, MULTIPLIERS, UNITS
from auditor.meaning.words import stem, trimmed
from grammars.logic.tree import Operator

NEGATED: dict[Operator, Operator] = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED: dict[Operator, Operator] = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}
_LESSER = (
    r"less(?: \w+)?|fewer|shorter|smaller|lower|younger|earlier|sooner|lighter|cheaper|slower|narrower|thinner"
    "|shallower|closer|nearer|colder|cooler|quieter|weaker|newer"
)
_COMPARING: list[tuple[str, Operator]] = [
    (r"at least|minimum|at or above|on or after|as early as", ">="),
    (
        r"at most|up to|maximum|within|at or below|on or before|limited to|capped|\bcap\b|limit of|until|as late as"
        r"|in the past",
        "<=",
    ),
    (rf"({_LESSER}) than|under|below|before|prior to", "<"),
    (r"\bthan\b|\bover\b|above|exceed|excess|beyond|\bpast\b", ">"),
]
_NUMBER = r"\d+(?:\.\d+)?"
_AMOUNT = re.compile(rf"(?P<sign>[$£€]|usd|gbp|eur)? ?(?P<number>(?:(?<= )-)?{_NUMBER})(?:st|nd|rd|th)?(?P<rest>.*)")
_CLOCK = re.compile(r"(\d{1,2})(?:[:.](\d\d))? ?([ap])\.?m\b|(\d{1,2}):(\d\d)")
_ANY_MONTH = MONTHS.replace(" ", "|")
_DATE = re.compile(rf"(\d\d?)(?:st|nd|rd|th)? (?:of )?({_ANY_MONTH})|({_ANY_MONTH}) (\d\d?)(?!\d)")
_PERIOD = "hour|day|night|week|fortnight|month|quarter|year|annum"
_WORKING = ("business", "working", "work", "banking", "school")
_FOREVER = Fraction(10**6)


@dataclass(frozen=True)
class Quantity:
    text: str
    dimension: str
    comparisons: tuple[tuple[Operator, Fraction], ...]
    unit: str = ""
    per: str = ""
    sense: str = ""
    """For time: "for" a duration, "after" or "before" the anchor, or "every" so often."""
    anchor: str = ""
    onwards: bool = False
    """It says "after 30 days", which fixes when a duty falls due, but starts a permission or condition."""

    @property
    def axis(self) -> str:
        counted = self.unit if self.dimension == "count" else ""
        return " ".join(
            filter(None, [self.dimension, counted, self.per and f"per {self.per}", self.sense, self.anchor])
        )

    @property
    def is_point_in_time(self) -> bool:
        return self.dimension.startswith(("date", "time of day", "year"))

    @property
    def is_endless(self) -> bool:
        return self.dimension == "days" and self.comparisons[0][1] == _FOREVER

    @property
    def open_ended(self) -> tuple[tuple[Operator, Fraction], ...]:
        return tuple((">=" if self.onwards else operator, value) for operator, value in self.comparisons)


@lru_cache(maxsize=1 << 14)
def parse_quantity(words: str) -> Quantity | None:
    """None where the words hold no number that can be compared."""
    shown = trimmed(words)
    text = _with_digits(shown.lower())
    if re.search(r"\b(?:approximately|roughly|around|about) [$£€]?\d", text):
        return None  # it clashes with no nearby number
    if re.search(r"indefinite|forever|permanent|perpetu|unlimited", text):
        return Quantity(shown, "days", ((">=", _FOREVER),), sense="for") if "unlimited" not in text else None
    if re.search(r"\bfree(?: of charge)?$|no (?:extra |additional )?(?:cost|charge)|without charge", text):
        return Quantity(shown, "money", (("=", Fraction(0)),))
    if year := re.fullmatch(r"in ([12]\d{3})", text):
        return Quantity(shown, "year", (("=", Fraction(year[1])),))
    if len(_CLOCK.findall(text)) > 1 or len(_DATE.findall(text)) > 1 or re.search(r"\d (?:and|to) \S+ ?[ap]m", text):
        return None  # spans of time wrap around midnight and new year, so they stay words
    return _point_in_time(shown, text) or _amount(shown, text) or _frequency(shown, text, Fraction(1), text)


def selecting(quantity: Quantity) -> Quantity:
    """A bare number that picks people out, as in "under 18", is an age."""
    return replace(quantity, dimension="age") if quantity.dimension == "count" and not quantity.unit else quantity


def glued_quantity(noun: str) -> tuple[str, Quantity | None]:
    """Take the number out of "a 7-hour flight" or "a $40 gift"."""
    found = re.search(r"(?:[$£€][\d,.]+|(?:\w+-)+\w+)(?= |$)", noun)
    if found and not found[0].lower().startswith(("a-", "every", "each")):
        quantity = _amount(found[0], _with_digits(found[0].lower()))
        if quantity and quantity.dimension != "count":
            return " ".join((noun[: found.start()] + noun[found.end() :]).split()), quantity
    return noun, None


def _with_digits(text: str) -> str:
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text.replace("per cent", "percent").replace("’", "'"))
    text = re.sub(r"(?<=\w)-(?=[a-z])", " ", re.sub(r"(?<=\d)[–-](?=[$£€]?\d)", " to ", text))
    for phrase, digits in (("once", "1 times"), ("twice", "2 times"), ("half an?", "0.5"), ("noon|midday", "12 pm")):
        text = re.sub(rf"\b(?:{phrase})\b", digits, text)
    multiplied = rf"\b({_NUMBER}|a) ?({'|'.join(MULTIPLIERS)})\b(?! and)"
    text = re.sub(multiplied, lambda m: str(int(Fraction(m[1].replace("a", "1")) * MULTIPLIERS[m[2]])), text)
    text = re.sub(r"(\d+) and a half", r"\1.5", alpha2digit(text, "en", threshold=0))
    text = re.sub(r"\bminus (?=\d)", "-", text)
    text = re.sub(r" ?\([$£€]?[\d.]+ ?%?\)", "", text)  # "thirty (30)" says it twice
    if not re.search(r"\d", text):
        text = re.sub(rf"\ban? (?=(?:\w+ )?(?:{_PERIOD})\b)", "1 ", text, count=1)
    return text


def _operator(before: str, after: str) -> Operator:
    if re.search(r"\b(?:or|and) (?:more|over|above|older|longer|greater|higher|later|better|up)|minimum|^\+", after):
        return ">="
    if re.search(r"\b(?:or|and) (?:less|fewer|under|below|younger|shorter|lower|earlier)|maximum|at most", after):
        return "<="
    operator: Operator = next((operator for pattern, operator in _COMPARING if re.search(pattern, before)), "=")
    return NEGATED.get(operator, operator) if re.search(r"\bnot?\b|never", before) else operator


def _point_in_time(shown: str, text: str) -> Quantity | None:
    values = []
    if found := list(_CLOCK.finditer(text)):
        dimension = "time of day"
        for clock in found:
            hour = int(clock[1]) % 12 + 12 * (clock[3] == "p") if clock[1] else int(clock[4])
            values.append(hour + Fraction(int(clock[2] or clock[5] or 0), 60))
    elif found := list(_DATE.finditer(text)):
        dimension = "date"
        for date in found:
            year = re.match(r",? (\d{4})", text[date.end() :])
            month = MONTHS.split().index(date[2] or date[3]) + 1
            values.append(Fraction((int(year[1]) if year else 0) * 10000 + month * 100 + int(date[1] or date[4])))
        dimension += " and year" * (values[0] > 10000)
    if len(values) != 1 or re.search(r"\d", before := text[: found[0].start()]):
        return None
    operator = _operator(re.sub(r"\bby\b", "within", before).replace("after", "over"), text[found[0].end() :])
    return Quantity(shown, dimension, ((operator, values[0]),))


def _frequency(shown: str, text: str, times: Fraction, before: str) -> Quantity | None:
    adverb = next((period for word, period in FREQUENCIES.items() if word in text), None)
    found = re.search(rf"\b(?:every|each|per|a|in any) (?:({_NUMBER}) )?(?:\w+ )?({_PERIOD})s?\b", text)
    if not found and not adverb:
        return None
    days = UNITS[adverb or found[2]][1] * Fraction((found and found[1]) or 1) / (times or 1)  # type: ignore[index]
    operator = _operator(before, text)
    return Quantity(shown, "days", ((_MIRRORED[operator], days),), sense="every")


def _amount(shown: str, text: str) -> Quantity | None:
    found = _AMOUNT.search(text)
    if not found:
        return None
    before, rest, value = text[: found.start()], found["rest"], Fraction(found["number"])
    if re.search(r"\b(?:every|each)\b", before):
        return _frequency(shown, text, Fraction(1), before) or _interval(shown, value, before, rest)
    if rest.startswith(" times") and (frequency := _frequency(shown, rest, value, before)):
        return frequency
    upper = re.match(rf"(?: ?\S+)? (?:to|and{'' if 'between' in before else '$'}) [$£€]?({_NUMBER})(.*)", rest)
    rest = upper[2] if upper else rest
    words = re.findall(r"[a-z]+|%", re.sub(r"^ (?:but|and|nor) .*\d", "", rest))
    unit = found["sign"] or next((word for word in words[:1] if word in UNITS), "")
    unit = unit or next((word for word in words[1:3] if word in UNITS and _qualifies(words, word)), "")
    dimension, size = UNITS.get(unit, ("count", Fraction(1)))
    if re.search(r"\bage[ds]?\b|\bold(?:er)?\b|younger", text) and dimension in ("days", "count"):
        dimension, size = "age", size / UNITS["year"][1] if unit else size
    elif dimension == "days" and size == 1 and not set(words[: words.index(unit)]).isdisjoint(_WORKING):
        dimension = "working days"
    elif dimension == "count":
        unit = stem(words[0]) if words and words[0] not in ("of", "or", "and", "per", "a", "in", "at") else ""

    comparisons: tuple[tuple[Operator, Fraction], ...] = ((_operator(before, rest), value * size),)
    if upper:
        comparisons = ((">=", value * size), ("<=", Fraction(upper[1]) * size))
    elif second := re.search(r"\b(?:but|and|nor) (.*\d.*)", rest):
        other = _amount(shown, second[1])
        if not other or other.dimension != dimension:
            return None
        comparisons += other.comparisons
    period = re.search(rf"\b(?:per|an?|each|every|in (?:any|1|a)) (?:\w+ )??({_PERIOD})\b", rest)
    per = period[1] if period else next((period for word, period in FREQUENCIES.items() if word in rest), "")
    sense, anchor = _timing(before, rest) if dimension.endswith("days") and not per else ("", "")
    if sense == "before" and re.search(r"later|earlier|sooner|\bby\b", before):  # later is fewer days ahead
        comparisons = tuple((_MIRRORED[op] if op != "=" else ">=", value) for op, value in comparisons)
    onwards = comparisons[0][0] == "=" and "after" in before
    per = {"annum": "year", "night": "day"}.get(per, per)
    return Quantity(shown, dimension, comparisons, unit.removesuffix("s"), per, sense, anchor, onwards)


def _interval(shown: str, value: Fraction, before: str, rest: str) -> Quantity | None:
    word = (re.findall(r"[a-z]+", rest) or [""])[0]
    dimension, size = UNITS.get(word, ("count", Fraction(1)))
    return Quantity(shown, dimension, ((_MIRRORED[_operator(before, "")], value * size),), sense="every")


def _qualifies(words: list[str], unit: str) -> bool:
    """Whether only adjectives stand between a number and `unit`, as in "ten consecutive working days"."""
    return not {"a", "an", "per", "each", "every", "in", "of", "or", "any"} & set(words[: words.index(unit)])


def _timing(before: str, rest: str) -> tuple[str, str]:
    anchor = re.search(r"\b(?:of|after|from|following|before|prior to|ahead of) (.+)", rest)
    event = anchor[1] if anchor else ""
    if re.search(r"before|prior|advance|ahead|notice|s'$|'s$", rest):
        return "before", "" if "notice" in event else event
    if re.search(r"\bfor\b", before):
        return "for", event
    if re.search(r"within|after|later|earlier|sooner|\bby\b|\bin\b", before) or re.search("after|following", rest):
        return "after", event
    return "", ""

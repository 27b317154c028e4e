from fractions import Fraction

import pytest

from auditor.meaning.quantities import glued_quantity, parse_quantity


@pytest.mark.parametrize(
    ("words", "axis", "comparisons"),
    [
        ("within thirty (30) days of receipt.", "days after receipt", [("<=", 30)]),
        ("no earlier than 6 weeks after arrival", "days after arrival", [(">=", 42)]),
        ("no later than two days before the show", "days before the show", [(">=", 2)]),
        ("at least 48 hours' notice", "days before", [(">=", 2)]),
        ("for a period not exceeding a fortnight", "days for", [("<=", 14)]),
        ("within ten consecutive working days", "working days after", [("<=", 10)]),
        ("$1,500.50", "dollars", [("=", Fraction("1500.5"))]),
        ("more than £2.5 million a year", "pounds per year", [(">", 2_500_000)]),
        ("one hundred and twenty per cent (120%) or more", "percent", [(">=", 120)]),
        ("aged 14 to 17", "age", [(">=", 14), ("<=", 17)]),
        ("between 5 and 9 kg", "grams", [(">=", 5000), ("<=", 9000)]),
        ("more than 2 but less than 4 metres", "metres", [(">", 2), ("<", 4)]),
        ("at least 12 characters long", "count character", [(">=", 12)]),
        ("cheaper than 8 dollars", "dollars", [("<", 8)]),
        ("in the past 48 hours", "days after", [("<=", 2)]),
        ("weekly or more often", "days every", [("<=", 7)]),
        ("up to five", "count", [("<=", 5)]),
        ("every 90 days", "days every", [("=", 90)]),
        ("at least twice a week", "days every", [("<=", Fraction(7, 2))]),
        ("at least weekly", "days every", [("<=", 7)]),
        ("by 5.30 pm", "time of day", [("<=", Fraction(35, 2))]),
        ("after 31 March", "date", [(">", 331)]),
        ("free of charge", "money", [("=", 0)]),
        ("at or below -18°C", "count c", [("<=", -18)]),
    ],
)
def test_direction_unit_and_starting_event(words, axis, comparisons):
    quantity = parse_quantity(words)
    assert (quantity.axis, list(quantity.comparisons)) == (axis, comparisons)


@pytest.mark.parametrize("words", ["before the season ends", "between 10 pm and 6 am", "promptly"])
def test_words_with_no_comparable_number_stay_words(words):
    assert parse_quantity(words) is None


@pytest.mark.parametrize(
    ("noun", "rest", "value"),
    [
        ("a 12-hour shift", "a shift", Fraction(1, 2)),
        ("a 16-year-old rider", "a rider", 16),
        ("a $40 gift", "a gift", 40),
    ],
)
def test_a_number_before_its_noun_is_taken_out(noun, rest, value):
    words, quantity = glued_quantity(noun)
    assert (words, quantity.comparisons) == (rest, (("=", value),))

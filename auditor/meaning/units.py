"""Units of measure, each with its dimension and its size in that dimension's base unit."""

from fractions import Fraction

_YEAR = Fraction(1461, 4)
_SIZES: dict[str, dict[str, Fraction | int]] = {
    "days": {
        "second sec": Fraction(1, 86400),
        "minute min": Fraction(1, 1440),
        "hour hr": Fraction(1, 24),
        "day night": 1,
        "week": 7,
        "fortnight": 14,
        "month": _YEAR / 12,
        "quarter": _YEAR / 4,
        "year yr annum": _YEAR,
        "decade": _YEAR * 10,
    },
    "grams": {"mg milligram": Fraction(1, 1000), "g gram": 1, "kg kilo kilogram": 1000, "tonne": 10**6, "lb": 454},
    "metres": {
        "mm millimetre millimeter": Fraction(1, 1000),
        "cm centimetre centimeter": Fraction(1, 100),
        "m metre meter": 1,
        "km kilometre kilometer": 1000,
        "inch inches": Fraction(254, 10000),
        "ft foot feet": Fraction(3048, 10000),
        "mile": Fraction(1609344, 1000),
    },
    "litres": {"ml millilitre milliliter": Fraction(1, 1000), "l litre liter": 1},
    "megabytes": {"kb kilobyte": Fraction(1, 1000), "mb megabyte": 1, "gb gigabyte": 1000, "tb terabyte": 10**6},
    "percent": {"% percent": 1},
    "dollars": {"$ usd dollar": 1, "cent": Fraction(1, 100)},
    "pounds": {"£ gbp pound": 1, "p pence": Fraction(1, 100)},
    "euros": {"€ eur euro": 1},
}
UNITS = {
    spelling: (dimension, Fraction(size))
    for dimension, sizes in _SIZES.items()
    for names, size in sizes.items()
    for name in names.split()
    for spelling in (name, name + "s")
}
MONEY = ("dollars", "pounds", "euros")
MULTIPLIERS = {"hundred": 100, "thousand": 1000, "k": 1000, "million": 10**6, "billion": 10**9}
FREQUENCIES = {
    "hourly": "hour",
    "daily": "day",
    "nightly": "day",
    "weekly": "week",
    "fortnightly": "fortnight",
    "monthly": "month",
    "quarterly": "quarter",
    "yearly": "year",
    "annually": "year",
}
MONTHS = "january february march april may june july august september october november december"

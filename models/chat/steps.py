"""The question that each step asks, with its model-written examples."""

from typing import NamedTuple


class Step(NamedTuple):
    task: str
    examples: tuple[tuple[str, str], ...]


def _step(task: str, table: str) -> Step:
    """A row of the table is a question and the lines of its answer."""
    rows = [row.strip().split(" | ") for row in table.strip().splitlines()]
    return Step(task, tuple((question, "\n".join(lines)) for question, *lines in rows))


FORM_NAMES = {
    "no rule": "chatter",
    "logical": "two clauses",
    "quantified": "group",
    "negated": "negative",
    "atomic": "simple",
}

SELECTOR = _step(
    "Name the form of each text. chatter: a greeting, title, aim or pointer. two clauses: two verbs joined by and, or, "
    "if, when. group: about all or some of a group, or those who do something. negative: denied. "
    "simple: anything else.",
    """
    The pool opens at dawn. | form: simple
    Thank you for choosing our marina. | form: chatter
    Rowers must rinse the boat and return the oars. | form: two clauses
    Anglers who hold a licence may fish here. | form: group
    Cooks must wear an apron and a hat. | form: simple
    The ferry does not carry bicycles. | form: negative
    This guide explains how the club works. | form: chatter
    Lanterns are lit when the sun sets. | form: two clauses
    Wipe the bench after use. | form: simple
    Some owls hunt by day. | form: group
    No tent or caravan may block the lane. | form: negative
    Lockers are emptied on Fridays by the porter. | form: simple
    """,
)

LOGICAL = _step(
    "Split each text at its main connective. Give the words before it, the connective, and its kind: condition, "
    "exception, both or either between two verbs, list between two things, or detail.",
    """
    Rowers must rinse the boat and return the oars. | before: Rowers must rinse the boat | link: and | kind: both
    Cooks must wear an apron and a hat. | before: Cooks must wear an apron | link: and | kind: list
    If the flag is red, bathers must leave. | before: - | link: If | kind: condition | after: the flag is red,
    Pia hums or Lev whistles. | before: Pia hums | link: or | kind: either
    Lamps are lit when it is dark. | before: Lamps are lit | link: when | kind: condition | after: it is dark.
    Pay at the kiosk or ticket booth. | before: Pay at the kiosk | link: or | kind: list
    Stay seated until the boat docks. | before: Stay seated | link: until | kind: exception | after: the boat docks.
    """,
)

QUANTIFIED = _step(
    "Each text says something about a group. Quote the group, say whether all or some of it is meant, and quote the "
    "clause that says which members, if there is one.",
    """
    Every brass player owns a mute. | group: Every brass player | how many: all | claim: owns a mute.
    Anglers who hold a licence may fish. | group: Anglers | how many: all | which: who hold a licence | claim: may fish.
    Some owls hunt by day. | group: Some owls | how many: some | claim: hunt by day.
    A dog that bites wears a muzzle. | group: A dog | how many: all | which: that bites | claim: wears a muzzle.
    All boats in the bay are insured. | group: All boats in the bay | how many: all | claim: are insured.
    """,
)

NEGATION = _step(
    "Quote the negating words of each text, and say whether they deny the main verb or only a detail.",
    """
    The ferry does not carry bicycles. | words: does not | denies: the verb
    Towels not claimed by June go to charity. | words: not | denies: a detail
    Lev is not a tenor. | words: not | denies: the verb
    Members may swim at no charge. | words: no | denies: a detail
    Moles never climb trees. | words: never | denies: the verb
    """,
)

FORCE = _step(
    "Quote the words that give each text its force, and name the force: required, forbidden, allowed, optional, "
    "advised, discouraged, possible or fact.",
    """
    Rowers must rinse the boat. | words: must | force: required
    Campers may not light fires. | words: may not | force: forbidden
    Members may bring a friend. | words: may | force: allowed
    Children need not pay. | words: need not | force: optional
    Hikers should carry water. | words: should | force: advised
    Storms may delay the ferry. | words: may | force: possible
    Wipe the bench. | words: none | force: required
    Emus cannot fly. | words: cannot | force: fact
    No tent shall block the lane. | words: shall | force: forbidden
    The warden will post the tides. | words: will | force: required
    Guests should not feed gulls. | words: should not | force: discouraged
    Tenors are entitled to rest. | words: are entitled to | force: allowed
    """,
)

ATOMIC = _step(
    "Cut each text into its phrases, in order, one a line.",
    """
    Junior rowers must rinse the boat in the yard after each race. | subject: Junior rowers | modal: must \
| verb: rinse | object: the boat | detail: in the yard | detail: after each race.
    Nets shall be checked by the skipper at least twice a week. | subject: Nets | modal: shall | verb: be checked \
| doer: by the skipper | detail: at least twice a week.
    Pia is not a tenor and plays chess. | name: Pia | verb: is | negation: not | object: a tenor | link: and
    Hand in the key to the hut before noon. | verb: Hand in | object: the key to the hut | detail: before noon.
    In winter, cooks may serve soup or stew to guests. | detail: In winter, | subject: cooks | modal: may \
| verb: serve | object: soup | also: or stew | detail: to guests.
    The club fee is 40 euros. | subject: The club fee | verb: is | object: 40 euros.
    Porters wear a cap while they carry luggage. | subject: Porters | verb: wear | object: a cap \
| detail: while they carry luggage.
    Oars are kept in the shed. | subject: Oars | verb: are kept | detail: in the shed.
    owns a mute | verb: owns | object: a mute
    """,
)

BOUND = _step(
    "Quote the amount in each phrase, and give its use. limit: how much, how long, how often or by when. "
    "filter: picks which things are meant. label: only names something.",
    """
    within 9 days of the race | amount: within 9 days of the race | use: limit
    boats over 6 metres | amount: over 6 metres | use: filter
    up to three towels | amount: up to three | use: limit
    in Room 12 | amount: in Room 12 | use: label
    by 4 pm | amount: by 4 pm | use: limit
    for children under 8 | amount: under 8 | use: filter
    a deposit of 90 euros | amount: of 90 euros | use: limit
    """,
)

EXCEPTION = _step(
    "Quote the qualifying phrase of each text, and give its kind: "
    "exception, this rule wins, other rule wins or detail.",
    """
    Dogs are banned, except guide dogs. | phrase: except guide dogs. | kind: exception
    Despite rule 8, tenors may rest. | phrase: Despite rule 8, | kind: this rule wins
    Rowers must return without delay. | phrase: without delay. | kind: detail
    Subject to part 3, members may vote. | phrase: Subject to part 3, | kind: other rule wins
    Do not dive without a permit. | phrase: without a permit. | kind: exception
    """,
)

STEPS = (SELECTOR, LOGICAL, QUANTIFIED, NEGATION, FORCE, ATOMIC, BOUND, EXCEPTION)

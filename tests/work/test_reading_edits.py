import pytest

from grammars.reading import edits, tags
from grammars.reading.notation import NotationError, parse_reading, print_reading
from grammars.reading.tree import Node

RULE = "<who>Staff <must>must <do>lock <what>doors <how>at night"
CONDITIONAL = "<if>If <who>it <do>rains, <then><who>we <do>stay <or>or <do>leave"
DESCRIBED = "<who>Drivers <that>who <do>are <limit>under 21 <end><mustnot>may not <do>tow <what>vans <alt>or boats"
NEW_CLAUSE = (Node("who", "Ann"), Node("do", "agrees"))


def edited(text, target, operation, *arguments):
    reading = parse_reading(text)
    path = next(at for at, node in edits.paths(reading) if target in (node.words, node.tag))
    return print_reading(operation(reading, path, *arguments))


@pytest.mark.parametrize(
    ("text", "target", "operation", "arguments", "expected"),
    [
        (RULE, "must", edits.retag, ["may"], RULE.replace("<must>", "<may>")),
        (RULE, "Staff", edits.retag, ["who:some"], RULE.replace("<who>", "<who:some>")),
        (CONDITIONAL, "or", edits.retag, ["and"], CONDITIONAL.replace("<or>", "<and>")),
        (DESCRIBED, "limit", edits.reword, ["under <25"], DESCRIBED.replace("21", "\\<25")),
        (RULE, "doors", edits.negate, [], RULE.replace("<must>", "<mustnot>")),
        (CONDITIONAL, "it", edits.negate, [], CONDITIONAL.replace("<do>rains", "<not><do>rains")),
        (CONDITIONAL, "if", edits.negate, [], CONDITIONAL.replace("<if>", "<unless>")),
        ("<who>Mia <not>never <do>sings", "Mia", edits.negate, [], "<who>Mia <do>sings"),
        (
            "<mustnot>No <who>one <mustnot>may <do>go",
            "go",
            edits.negate,
            [],
            "<must>No <who>one <must>may <do>go",
        ),
        (RULE, "at night", edits.wrap, ["unless"], RULE.replace("<how>", "<unless><how>")),
        (RULE, "Staff", edits.wrap, ["only"], "<only>" + RULE),
        (RULE, "doors", edits.add, [Node("limit", "by 5")], RULE.replace("<how>", "<limit>by 5 <how>")),
        (RULE, "doors", edits.add, [Node("also", "and gates")], RULE.replace("<how>", "<also>and gates <how>")),
        (RULE, "Staff", edits.add, [Node("unless", "", NEW_CLAUSE)], RULE + " <unless><who>Ann <do>agrees"),
        (
            CONDITIONAL,
            "it",
            edits.add,
            [Node("and", "", NEW_CLAUSE)],
            CONDITIONAL.replace("<then>", "<and><who>Ann <do>agrees <then>"),
        ),
        (CONDITIONAL, "if", edits.delete, [], "<who>we <do>stay <or>or <do>leave"),
        (CONDITIONAL, "leave", edits.delete, [], "<if>If <who>it <do>rains, <then><who>we <do>stay"),
        (DESCRIBED, "that", edits.delete, [], "<who>Drivers <mustnot>may not <do>tow <what>vans <alt>or boats"),
        (RULE, "at night", edits.move, [-1], "<who>Staff <must>must <do>lock <how>at night <what>doors"),
        (CONDITIONAL, "if", edits.move, [1], "<who>we <do>stay <or>or <do>leave <if>If <who>it <do>rains,"),
        (CONDITIONAL, "or", edits.move, [-1], "<if>If <who>it <do>rains, <then><do>leave <or>or <who>we <do>stay"),
        (CONDITIONAL, "we", edits.move, [-1], "<if>If <who>it <do>rains, <who>we <then><do>stay <or>or <do>leave"),
        (RULE, "at night", edits.divide, [1, "limit"], RULE.replace("night", "<limit>night")),
        (RULE, "at night", edits.join_to_previous, [], RULE.replace("<how>", "")),
    ],
)
def test_edit(text, target, operation, arguments, expected):
    assert edited(text, target, operation, *arguments) == expected


@pytest.mark.parametrize(
    ("text", "target", "operation", "arguments", "reason"),
    [
        (RULE, "doors", edits.reword, [" "], "needs words"),
        (RULE, "must", edits.add, [Node("sized", "over 5")], "must follow a noun"),
        (RULE, "Staff", edits.move, [-1], "nowhere further"),
        (DESCRIBED, "are", edits.wrap, ["if"], "cannot hold a condition"),
        ("<do>Go", "Go", edits.delete, [], "nothing would be left"),
        ("<skip>Hello there", "skip", edits.negate, [], "no clause"),
        ("<formula>P(a)", "formula", edits.reword, ["P(a"], "expected"),
    ],
)
def test_an_invalid_edit_is_refused_with_its_reason(text, target, operation, arguments, reason):
    with pytest.raises(NotationError, match=f"(?i){reason}"):
        edited(text, target, operation, *arguments)


def test_a_fault_in_a_formula_is_placed_in_the_text_as_typed():
    text = "<formula>  P(a)  &  & Q(a)"
    with pytest.raises(NotationError) as caught:
        edits.parse_checked(text)
    assert caught.value.position == text.rindex("&")


@pytest.mark.parametrize("text", [RULE, CONDITIONAL, DESCRIBED, "<skip>Hello there", "<do>Go <new>and <do>stay"])
def test_any_edit_anywhere_is_refused_or_parses_back(text):
    reading = parse_reading(text)
    attempts = [(edits.negate,), (edits.delete,), (edits.join_to_previous,), (edits.move, 1), (edits.move, -1)]
    attempts += [(edits.wrap, tag) for tag in edits.WRAPPERS]
    for tag in set(tags.MODEL_TAGS) - {"end"}:
        attempts += [(edits.retag, tag), (edits.divide, 1, tag), (edits.add, Node(tag, "x"))]
    for path, _ in edits.paths(reading):
        for operation, *arguments in attempts:
            try:
                result = operation(reading, path, *arguments)
            except NotationError:
                continue
            assert parse_reading(print_reading(result)) == result
            if operation in (edits.divide, edits.join_to_previous):
                assert result.text == reading.text

import io
import random
import re
import subprocess
import sys
import textwrap

import pytest

from auditor.documents import load_document, split_sentences
from auditor.documents.loading import decode
from models.splitter import load_splitter

POLICY = """Harbour Boat Club Rules

1. Moorings

1.1 Members must moor their boats at the berth that Zoë Peña, the harbour master, assigns under clause 2.1 of these rules. Guests pay £12.50 a night.

1.2 Members must not:
    (a) light fires on the pontoon;
    (b) lend their keys to guests; or
    (c) leave engines running.

2. Term. Membership lasts for twelve (12) months from the day on which the U.K. office accepts the member’s form.
"""  # noqa: E501
EXPECTED = [
    (
        "1.1",
        "Members must moor their boats at the berth that Zoë Peña, the harbour master, assigns under clause 2.1"
        " of these rules.",
    ),
    ("1.1", "Guests pay £12.50 a night."),
    ("1.2(a)", "Members must not: light fires on the pontoon"),
    ("1.2(b)", "Members must not: lend their keys to guests"),
    ("1.2(c)", "Members must not: leave engines running"),
    ("2", "Membership lasts for twelve (12) months from the day on which the U.K. office accepts the member's form."),
]


def labelled(sentences):
    return [(sentence.label, sentence.text) for sentence in sentences]


def test_sentences_keep_their_place_and_context(read):
    sentences = read(POLICY)
    assert labelled(sentences) == EXPECTED
    item = sentences[3]
    assert (item.id, item.line, item.end_line, item.page) == ("s4", 9, 9, None)
    assert (item.own_text, item.lead_in, item.list_joiner) == (
        "lend their keys to guests; or",
        "Members must not",
        "or",
    )
    assert item.headings == ("Harbour Boat Club Rules", "Moorings")
    assert sentences[-1].headings == ("Harbour Boat Club Rules", "Term")


@pytest.mark.parametrize(
    "saved",
    [
        *(POLICY.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        POLICY.replace("\n", "\r\n"),
        POLICY.replace("\n", "\r"),
        POLICY.replace(") l", ")\tl").replace("1.1 ", "1.1\t"),
        POLICY.replace("\n\n", "\n"),
        POLICY.replace(" ", "\xa0").replace("Members", "Mem\xadbers"),
        POLICY.replace("fires", "ﬁres").replace("keys", "\x1b[1mkeys\x1b[0m\u200b"),
        POLICY.replace("must not", "MUST NOT").replace("light fires on the pontoon", "LIGHT FIRES ON THE PONTOON"),
        POLICY.replace("harbour master, assigns", "harbour master,\n\nPage 1 of 2\n\f\nassigns"),
        POLICY.replace("assigns", "as-\nsigns"),
    ],
    ids=range(13),
)
def test_the_way_of_saving_changes_nothing(read, saved):
    assert labelled(read(saved)) == EXPECTED


@pytest.mark.parametrize("hanging", ["", "    "])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_any_wrap_width_gives_the_same_sentences_on_the_right_lines(read, hanging, gap):
    for width in range(36, 110):
        lines = [line for line in POLICY.splitlines() if line]
        wrapped = gap.join(textwrap.fill(line, width, subsequent_indent=hanging) for line in lines)
        sentences = read(wrapped)
        assert labelled(sentences) == EXPECTED, width
        for sentence in sentences:
            cited = " ".join(" ".join(wrapped.split("\n")[sentence.line - 1 : sentence.end_line]).split())
            assert sentence.own_text in cited


@pytest.mark.parametrize(
    "line",
    [
        "No smoking",
        "NO DOGS",
        "Wear goggles",
        "WEAR GOGGLES",
        "Visitors wear badges",
        "Visitors Wear Badges",
        "Bob sings",
        "Cats purr",
        "Ada died in 1852",
        "Staff only",
        "Smoking Prohibited",
        "Rent: $500",
        "Staff use laptops",
        "Fees Are Final",
        "Lock the door.",
        "When it rains we close",
    ],
)
@pytest.mark.parametrize("prefix", ["", "3. ", "## "])
def test_a_short_rule_is_never_a_heading(read, line, prefix):
    sentences = read(f"The site opens at nine.\n\n{prefix}{line}\n\nThe site closes at five.\n")
    assert sentences[1].own_text == line


@pytest.mark.parametrize(
    "title", ["Purpose and scope", "PAYMENT TERMS", "Use of Vehicles", "Travel expenses", "Governing law", "Fees"]
)
@pytest.mark.parametrize("form", ["{}\n\n", "{}\n", "4. {}\n", "4. {}. ", "Article IV - {}\n", "ARTICLE 4\n{}\n\n"])
def test_a_title_is_not_a_sentence(read, title, form):
    sentences = read(f"The site opens at nine.\n\n{form.format(title)}The site closes at five.\n")
    assert [(each.text, each.headings) for each in sentences[1:]] == [("The site closes at five.", (title,))]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ines likes Kofi", "Kofi won the cup", "2048 is a game", "Either tea or coffee"],
        ["ann is a cat", "all cats purr"],
        ["A. Okoro is a judge.", "3.5 million people vote.", "30 Members form a quorum."],
        ["Dr. Ito met Mr. J. Bell at 9 a.m. on Monday.", "He works for Tern Ltd.", "She chose plan B.", "It failed."],
    ],
)
def test_one_statement_a_line(texts, lines):
    assert texts("\n".join(lines)) == lines


def test_nested_lists_chain_and_tell_letters_from_numerals(read):
    items = "".join(f"({letter}) pay fee {letter};\n" for letter in "abcdefg")
    sentences = read(f"7. Tenants must:\n{items}(h) not keep:\n(i) snakes; or\n(ii) goats; and\n(i) be quiet.\n")
    assert [(each.label, each.text, each.list_joiner) for each in sentences[-3:]] == [
        ("7(h)(i)", "Tenants must: not keep: snakes", "or"),
        ("7(h)(ii)", "Tenants must: not keep: goats", "or"),
        ("7(i)", "Tenants must: be quiet", "and"),
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "The parties agree as follows:\n1. Rent is due monthly.\n2. Pets are welcome.",
            ["The parties agree as follows:", "Rent is due monthly.", "Pets are welcome."],
        ),
        ("If the alarm rings:\n- Staff must leave.", ["If the alarm rings: Staff must leave"]),
        ("Be kind. Guests must not:\n  smoke\n  sing", ["Be kind.", "Guests must not: smoke", "Guests must not: sing"]),
        (
            "Guests may:\n\nSwim\n\nDive\n\nTowels are free.",
            ["Guests may: swim", "Guests may: dive", "Towels are free."],
        ),
        ("Prohibited items\n- Knives\n- Glass", ["Prohibited items: Knives", "Prohibited items: Glass"]),
        (
            "Do not bring:\n1. Knives\n2. Glass\n\nBags are searched.",
            ["Do not bring: Knives", "Do not bring: Glass", "Bags are searched."],
        ),
        (
            "Guests must not:\n  (a) smoke; or\n  (b) sing,\nunless the host agrees.",
            ["Guests must not: smoke, unless the host agrees", "Guests must not: sing, unless the host agrees"],
        ),
        ("Guests must not:\n(a) smoke.\n2.2 Cats may sleep.", ["Guests must not: smoke", "Cats may sleep."]),
        ("Guests must\n(a) sign in, and\n(b) sign out.", ["Guests must: sign in", "Guests must: sign out"]),
    ],
)
def test_what_an_item_takes_from_its_lead_in(texts, source, expected):
    assert texts(source) == expected


def test_a_long_sentence_is_split_at_its_labels_and_keeps_its_lead_in(read):
    duty = "keep " + "very " * 50 + "calm"
    assert labelled(read(f"4. Pilots shall (a) {duty}; (b) {duty}; and (c) {duty}.")) == [
        (f"4({letter})", f"Pilots shall: {duty}") for letter in "abc"
    ]


@pytest.mark.parametrize("seed", range(10))
def test_long_sentences_lose_no_word(read, seed):
    rng = random.Random(seed)
    text = "The " + " ".join(rng.choices(["the", "crew", "rows,", "rests;"], [50, 50, seed, seed // 5], k=700)) + "."
    parts = [sentence.own_text for sentence in read(text)]
    assert " ".join(parts) == text
    assert max(len(part.split()) for part in parts) <= 120


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_no_layout_loses_a_word(read, name):
    rng = random.Random(1)
    starts = ["", "", "", "- ", "1. ", "2. ", "(a) ", "(b) ", "(i) ", "2.1 ", "    ", "  * ", "Article 2 ", "# ", "> "]
    bodies = ["Staff must {}", "the {}", "The {}", "THE {}", "Keys. The {} is red", "must not {}"]
    for _ in range(150):
        tokens = [f"w{number}x" for number in range(rng.randint(1, 9))]
        source = "The end is near.\n\n" + "".join(
            rng.choice(starts)
            + rng.choice(bodies).format(token)
            + rng.choice(["", ".", ":", ";", "; or", ","])
            + rng.choice(["\n", "\n\n"])
            for token in tokens
        )
        sentences = read(source, name)
        seen = " ".join(" ".join((each.text, *each.headings)) for each in sentences).lower()
        stating = [token for token in tokens if re.search(rf"must (not )?{token}|{token} is", source)]
        assert all(token in seen for token in stating), source


def test_ids_run_across_documents_and_standard_input(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text(POLICY, encoding="utf-8")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"<p>Guests <b>may</b> swim.</p>")))
    documents = [load_document(tmp_path / "a.txt"), load_document("-")]
    last = split_sentences(documents, load_splitter(None, None))[-1]
    assert (last.id, last.document, last.text) == ("s7", "-", "Guests may swim.")
    assert documents[0].labels == {"1", "1.1", "1.2", "1.2(a)", "1.2(b)", "1.2(c)", "2"}


def test_a_text_file_loads_no_other_formats_library(tmp_path):
    (tmp_path / "a.txt").write_text("Guests may swim.")
    script = "import sys, auditor.documents as d; d.load_document(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.txt"], text=True).split()
    assert {"pdfminer", "markdown_it", "wtpsplit"}.isdisjoint(loaded)


def test_a_table_pasted_with_tabs(texts):
    assert texts("Grade\tLimit\nJunior\t$50\nSenior\t$90") == ["Grade: Junior; Limit: $50", "Grade: Senior; Limit: $90"]


def test_a_pasted_table_with_empty_cells_at_its_edges(texts):
    assert texts("\tLimit\tNote\nJunior\t$50\t\nSenior\t$90\tWeekdays") == [
        "Junior; Limit: $50",
        "Senior; Limit: $90; Note: Weekdays",
    ]


def test_a_ragged_break_before_a_name(texts):
    assert texts("Staff must send claims to Tern\nHoldings by post.") == [
        "Staff must send claims to Tern Holdings by post."
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_euro_signs_in_a_table_survive(encoding):
    text = "| Item | Free | Paid |\n|---|---|---|\n| Tea | up to €5 | over €5 |\n"
    assert decode(text.encode(encoding)) == text

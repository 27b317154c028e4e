MARKDOWN = """---
title: Pool rules
---
# Pool

{% note %}
Guests **must not** dive ~~or swim~~ near [the steps]({% page "/steps" %}).
<Club Name> may close
the pool.

3. Guests must bring:
   - a towel; and
   - one of:
     1. a cap; or
     1. a band.

| Age | Fee |
| --- | --- |
| Child | $2 |

<!-- Guests may dive. -->
```
Lockers are free.
```
"""

HTML = """<!doctype html><title>Pool</title><script>say("Guests may dive.")</script>
<nav><ul><li>Home</ul></nav>
<h2>4. Pool</h2>
<p>Guests must <del>always</del><ins>not</ins>
dive &amp; splash.<p hidden>Guests may run.
<p>Guests must wear:
<ol type=i start=2><li>a cap, and
<li><p>goggles.</ol>
<div>Towels are free</div><div>Lockers cost 10<sup>2</sup> cents</div>
<table><tr><th>Age<th>Day<th>Fee
<tr><td rowspan=2>Child<td>Monday<td>$2
<tr><td>Friday<td>$2</table>
"""


def test_markdown(read):
    assert [(each.line, each.end_line, each.label, each.text) for each in read(MARKDOWN, "a.md")] == [
        (7, 7, "", "Guests must not dive near the steps."),
        (8, 9, "", "<Club Name> may close the pool."),
        (12, 12, "3", "Guests must bring: a towel"),
        (14, 14, "3(1)", "Guests must bring: one of: a cap"),
        (15, 15, "3(2)", "Guests must bring: one of: a band"),
        (19, 19, "", "Age: Child; Fee: $2"),
        (23, 23, "", "Lockers are free."),
    ]


def test_markdown_is_recognised_under_another_name(texts):
    assert texts(MARKDOWN, "a.txt") == texts(MARKDOWN, "a.md")


def test_html_with_unclosed_tags(read):
    assert [(each.line, each.end_line, each.label, each.text) for each in read(HTML, "a.html")] == [
        (4, 5, "4", "Guests must not dive & splash."),
        (7, 7, "4(ii)", "Guests must wear: a cap"),
        (8, 8, "4(iii)", "Guests must wear: goggles"),
        (9, 9, "4", "Towels are free"),
        (9, 9, "4", "Lockers cost 10^2 cents"),
        (11, 11, "4", "Age: Child; Day: Monday; Fee: $2"),
        (12, 12, "4", "Age: Child; Day: Friday; Fee: $2"),
    ]


def test_tables_that_only_lay_out_text(read):
    source = "<table><tr><td>5.1<td>Guests must shower.<tr><td colspan=2><p>Caps are sold here.<p>Towels are not."
    assert [(each.label, each.text) for each in read(source, "a.html")] == [
        ("5.1", "Guests must shower."),
        ("5.1", "Caps are sold here."),
        ("5.1", "Towels are not."),
    ]


def test_repeated_columns_keep_every_value(texts):
    assert texts("Day|Fee|Day|Fee\n-|-|-|-\nMonday|2|Friday|2", "a.md") == ["Day: Monday; Fee: 2; Day: Friday; Fee: 2"]


def test_a_paragraph_that_word_exported_as_html(read):
    source = (
        "<html><body><p class=MsoListParagraph><![if !supportLists]><span>2.1<span>&nbsp;&nbsp;\n</span></span>"
        "<![endif]>Guests must\nshower.<o:p></o:p></p>"
    )
    assert [(each.label, each.text) for each in read(source, "a.htm")] == [("2.1", "Guests must shower.")]


def test_a_defined_term_stays_with_its_definition(texts):
    assert texts("<dl><dt>Guest<dd>Anyone who visits.</dl>", "a.html") == ["Guest: Anyone who visits"]


def test_a_non_breaking_space_after_the_hashes_of_a_heading(read):
    (sentence,) = read("#\xa0Pool rules\n\n##\xa0Diving\n\nGuests may dive.", "a.md")
    assert sentence.headings == ("Pool rules", "Diving")


def test_a_list_that_counts_from_zero(read):
    source = "<ol start=0><li>Guests may swim.<li>Guests may dive.</ol>"
    assert [each.label for each in read(source, "a.html")] == ["0", "1"]


def test_a_page_saved_as_utf8_under_its_old_declaration(texts):
    assert texts('<meta charset="windows-1252"><p>Guests pay €5 in the café.', "a.html") == [
        "Guests pay €5 in the café."
    ]

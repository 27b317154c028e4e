"""Styled lines for a terminal. Their plain text is the text report."""

from collections.abc import Iterable, Iterator, Mapping

from rich.text import Text

from auditor.documents.cleaning import clean
from auditor.reports.page import Detail, Entry, Page, Quote, Tone, answer_entry, by_id, meaning_details
from auditor.reports.wording import STATUS_TITLES, counted
from auditor.results import Answer, ReadSentence, Translation
from grammars.reading.notation import parse_reading
from grammars.reading.tree import Node

_STYLES: Mapping[Tone, str] = {"bad": "bold red", "warning": "bold yellow", "good": "bold green", "plain": "bold"}


def page_lines(page: Page, appendices: bool = False) -> Iterator[Text]:
    yield _line(0, (page.headline, _STYLES[page.tone]))
    yield from (_line(0, (note, "dim")) for note in page.notes)
    for section in page.sections:
        if appendices or not section.is_appendix:
            yield from (
                Text(),
                _line(0, (f"{section.title} ({section.size})", "bold underline"), (section.note, "dim")),
            )
            for entry in section.entries:
                yield from (Text(), *_entry_lines(entry))
            yield from _quote_lines(section.quotes)
    left_out = sum(section.size for section in page.sections if section.is_appendix and not appendices)
    if left_out:
        yield from (Text(), _line(0, (f"--all lists the reading of {counted(left_out, 'sentence')}.", "dim")))
    yield Text()
    yield from (_line(0, (f"{label}: {text}", "dim")) for label, text in page.record)


def answer_lines(answers: Iterable[Answer], sentences: Iterable[ReadSentence]) -> Iterator[Text]:
    known = by_id(sentences)
    yield from spaced(_entry_lines(answer_entry(answer, known)) for answer in answers)
    if unread := sum(read.meaning.status == "unread" for read in known.values()):
        yield from (
            Text(),
            _line(0, (f"These answers leave out {counted(unread, 'sentence')} not understood.", "yellow")),
        )


def translation_lines(translation: Translation) -> Iterator[Text]:
    meaning = translation.meaning
    yield _line(0, (translation.text, "bold"))
    yield from _detail_lines(1, [Detail("Status", STATUS_TITLES[meaning.status]), *meaning_details(meaning)])
    if meaning.reading:
        yield _line(1, ("Tree:", "dim"))
        for statement in parse_reading(meaning.reading).children:
            yield from _tree_lines(2, statement)
    for label, text in (("Formula:", translation.formula), ("SMT-LIB:", translation.smtlib)):
        if text:
            yield _line(1, (label, "dim"))
            yield from (_line(2, (part, "")) for part in text.splitlines())


def spaced(paragraphs: Iterable[Iterable[Text]]) -> list[Text]:
    return [one for paragraph in paragraphs for one in (Text(), *paragraph)][1:]


def plain_text(lines: Iterable[Text]) -> str:
    return "".join(f"{one.plain}\n" for one in lines)


def _line(depth: int, *parts: tuple[str, str]) -> Text:
    """Each part is text and its style. Cleaning keeps a user's words from steering the terminal."""
    return Text("  " * depth) + Text(" ").join(Text(clean(text), style) for text, style in parts if text)


def _entry_lines(entry: Entry) -> Iterator[Text]:
    yield _line(0, (entry.title, _STYLES[entry.tone]), (entry.remark and f"({entry.remark})", "dim"))
    if entry.summary:
        yield _line(1, (entry.summary, "bold"))
    yield from _quote_lines(entry.quotes)
    yield from _detail_lines(1, entry.details)


def _quote_lines(quotes: Iterable[Quote]) -> Iterator[Text]:
    for quote in quotes:
        yield _line(1, (quote.place, "cyan"))
        yield _line(2, (f"“{quote.text}”", ""))
        yield from _detail_lines(2, quote.details)


def _detail_lines(depth: int, details: Iterable[Detail]) -> Iterator[Text]:
    return (_line(depth, (f"{label}:", "dim"), (text, "")) for label, text in details)


def _tree_lines(depth: int, node: Node) -> Iterator[Text]:
    yield _line(depth, (node.tag + (":" if node.words else ""), "cyan"), (node.words, ""))
    for child in node.children:
        yield from _tree_lines(depth + 1, child)

"""Turns blocks into the sentences that the model reads."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from auditor.documents import lead_ins
from auditor.documents.boundaries import inline_list, is_a_long_list, is_too_long, repair, short_parts
from auditor.documents.capitals import Spellings
from auditor.documents.cleaning import plain_punctuation
from auditor.documents.document import Block, Document, Sentence
from auditor.documents.wording import opens_trailing_condition
from models.splitter import Span, Splitter


@dataclass
class _Draft:
    block: Block
    span: Span
    label: str
    lead_in: str = ""
    list_joiner: str = ""
    condition: str = ""
    is_joined_to_items: bool = False

    @property
    def own_text(self) -> str:
        return self.block.text[self.span[0] : self.span[1]]


def split_sentences(documents: Sequence[Document], splitter: Splitter) -> list[Sentence]:
    sentences: list[Sentence] = []
    for document in documents:
        drafts = _drafts(document.blocks, splitter)
        spellings = Spellings(draft.own_text for own in drafts for draft in own if not draft.block.is_heading)
        _join_lists(document.blocks, drafts, spellings)
        for index, own in enumerate(drafts):
            for draft in own:
                if (
                    not draft.is_joined_to_items
                    and not draft.block.is_heading
                    and any(map(str.isalnum, draft.own_text))
                ):
                    for part in _readable_parts(draft, spellings):
                        sentences.append(_sentence(f"s{len(sentences) + 1}", document, index, part, spellings))
    return sentences


def _drafts(blocks: Sequence[Block], splitter: Splitter) -> list[list[_Draft]]:
    proposals = splitter.split([block.text for block in blocks])
    return [
        [_Draft(block, span, block.label) for span in repair(block.text, proposed)]
        for block, proposed in zip(blocks, proposals, strict=True)
    ]


def _join_lists(blocks: Sequence[Block], drafts: list[list[_Draft]], spellings: Spellings) -> None:
    lists: defaultdict[int, list[int]] = defaultdict(list)
    for index, block in enumerate(blocks):
        if block.item_of is not None:
            lists[block.item_of].append(index)
    # Outer lists come first, so a nested lead-in already carries its own.
    for owner, items in sorted(lists.items()):
        lead = drafts[owner][-1]
        # The word that joins two items ends the block before the second, which may be a nested item.
        joiner = lead_ins.joiner_of(blocks[index - 1].text for index in items[1:])
        leads_into = lead_ins.heading_leads_into if lead.block.is_heading else lead_ins.leads_into
        for index in items:
            item = drafts[index][0]
            item.list_joiner = joiner
            if not lead.own_text:
                item.lead_in = lead.lead_in
            elif leads_into(lead.own_text, item.own_text):
                *before, lead = _short_drafts(lead)
                drafts[owner][-1:] = [*before, lead]
                item.lead_in = lead_ins.as_lead_in(_model_text(lead, spellings))
                lead.is_joined_to_items = True
        if lead.is_joined_to_items and items[-1] + 1 < len(blocks):
            _share_condition(drafts[items[-1] + 1][0], [drafts[index][0] for index in items])


def _share_condition(after: _Draft, items: list[_Draft]) -> None:
    """An "unless ..." that is set apart below a list limits every item."""
    is_short = not is_too_long(after.block.text, after.span)
    if after.block.item_of is None and opens_trailing_condition(after.own_text) and is_short:
        after.is_joined_to_items = True
        for item in items:
            item.condition = plain_punctuation(after.own_text)


def _readable_parts(draft: _Draft, spellings: Spellings) -> Iterator[_Draft]:
    text = draft.block.text
    listed = (
        inline_list(text, draft.span) if is_too_long(text, draft.span) or is_a_long_list(text, draft.span) else None
    )
    if listed is None:
        yield from _short_drafts(draft)
        return
    opening, items = listed
    *before, lead = _short_drafts(replace(draft, span=opening))
    yield from before
    lead_in = lead_ins.as_lead_in(_model_text(lead, spellings))
    joiner = lead_ins.joiner_of(text[start:end] for _, (start, end) in items)
    for label, span in items:
        yield from _short_drafts(_Draft(draft.block, span, draft.label + label, lead_in, joiner))


def _short_drafts(draft: _Draft) -> list[_Draft]:
    return [replace(draft, span=span) for span in short_parts(draft.block.text, draft.span)]


def _model_text(draft: _Draft, spellings: Spellings) -> str:
    text = spellings.calm(plain_punctuation(draft.own_text))
    return lead_ins.joined(draft.lead_in, text, draft.condition)


def _sentence(sentence_id: str, document: Document, index: int, draft: _Draft, spellings: Spellings) -> Sentence:
    first, last = draft.block.place_at(draft.span[0]), draft.block.place_at(draft.span[1] - 1)
    return Sentence(
        id=sentence_id,
        document=document.name,
        text=_model_text(draft, spellings),
        own_text=draft.own_text,
        lead_in=draft.lead_in,
        list_joiner=draft.list_joiner,
        line=first.line,
        end_line=last.line,
        page=first.page,
        label=draft.label,
        headings=draft.block.headings,
        block=index,
        list_condition=draft.condition,
    )

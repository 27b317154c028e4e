"""Word's styles and automatic numbering, which hold the headings and clause numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from auditor.documents.markers import BULLET, letters, roman

_LEVELS = 9


def setting(element: Element | None, path: str, attribute: str = "val") -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else found.get(attribute)


class Styles:
    def __init__(self, root: Element) -> None:
        self._by_id = {style.get("styleId"): style for style in root.iter("style")}

    def ancestry(self, style_id: str | None) -> Iterator[Element]:
        seen = set()
        while style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = setting(self._by_id[style_id], "basedOn")

    def of(self, paragraph: Element, path: str, attribute: str = "val") -> str | None:
        """A paragraph's setting, its own or inherited."""
        sources = (paragraph, *self.ancestry(setting(paragraph, "pPr/pStyle")))
        return next((value for source in sources if (value := setting(source, path, attribute)) is not None), None)

    def name(self, paragraph: Element) -> str:
        return (self.of(paragraph, "name") or "").lower()

    def heading_level(self, paragraph: Element) -> int:
        """The title is level 1, so Heading 1 is level 2."""
        name = self.name(paragraph)
        if name == "title":
            return 1
        if numbered := re.fullmatch(r"heading (\d)", name):
            return int(numbered[1]) + 1
        outline_level = int(self.of(paragraph, "pPr/outlineLvl") or _LEVELS)
        return outline_level + 2 if outline_level < _LEVELS else 0


class Numbering:
    """Counts paragraphs as Word does: lists that share a definition share its counters."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._definitions = {each.get("abstractNumId"): each for each in root.findall("abstractNum")}
        self._lists = {each.get("numId"): each for each in root.findall("num")}
        self._counters: defaultdict[Element, dict[int, int]] = defaultdict(dict)
        self._started: set[tuple[Element, int]] = set()

    def advance(self, paragraph: Element) -> tuple[str, Element | None]:
        """The paragraph's marker, and the format of its level."""
        instance = self._lists.get(self._styles.of(paragraph, "pPr/numPr/numId"))
        definition = self._definition(instance)
        if instance is None or definition is None:
            return "", None
        levels = {int(level.get("ilvl", 0)): level for level in (*definition.iter("lvl"), *instance.iter("lvl"))}
        depth = self._depth(paragraph, levels)
        if depth not in levels:
            return BULLET, None
        starts = {index: int(setting(level, "start") or 1) for index, level in levels.items()}
        counters = self._counters[definition]
        counters[depth] = counters[depth] + 1 if depth in counters else starts[depth]
        restart = setting(instance, f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (instance, depth) not in self._started:
            counters[depth] = int(restart)
        self._started.add((instance, depth))
        for deeper in range(depth + 1, _LEVELS):
            counters.pop(deeper, None)
        level = levels[depth]
        if setting(level, "numFmt") == "bullet":
            return BULLET, level

        def spell(placeholder: re.Match[str]) -> str:
            index = int(placeholder[1]) - 1
            way = "decimal" if level.find("isLgl") is not None else setting(levels.get(index), "numFmt")
            return _spelled(counters.setdefault(index, starts.get(index, 1)), way or "decimal")

        return re.sub(r"%(\d)", spell, setting(level, "lvlText") or "").strip(), level

    def _definition(self, instance: Element | None) -> Element | None:
        definition = self._definitions.get(setting(instance, "abstractNumId"))
        if link := setting(definition, "numStyleLink"):
            return next((each for each in self._definitions.values() if setting(each, "styleLink") == link), None)
        return definition

    def _depth(self, paragraph: Element, levels: dict[int, Element]) -> int:
        style = setting(paragraph, "pPr/pStyle")
        linked = next(
            (str(depth) for depth, level in levels.items() if style and setting(level, "pStyle") == style), ""
        )
        return int(setting(paragraph, "pPr/numPr/ilvl") or linked or self._styles.of(paragraph, "pPr/numPr/ilvl") or 0)


def _spelled(number: int, way: str) -> str:
    if way.endswith(("Letter", "Roman")):
        spelled = letters(number) if way.endswith("Letter") else roman(number)
        return spelled.upper() if way.startswith("upper") else spelled
    return f"{number:02}" if way == "decimalZero" else str(number)

"""The tags of the notation, by family."""

WHO = ("who", "who:name", "who:some")
WHAT = ("what", "what:name", "what:some")
NOUNS = (*WHO, *WHAT, "how", "except")
VERBS = ("do", "means", "includes")
LISTABLE = (*NOUNS, "do", "limit")
PHRASES = (*NOUNS, *VERBS, "limit", "despite", "yields", "aside")

MODES = ("must", "mustnot", "may", "neednot", "should", "shouldnot", "might")
MARKERS = ("not", "deny", "only", "either")

ITEMS = ("also", "alt", "like")
RELATIVES = ("that", "whom")
ATTACHED = (*ITEMS, "sized", *RELATIVES)

CLAUSE_JOINS = ("and", "or")
PART_JOINS = ("if", "then", "unless", "iff")

NEED_WORDS = (*PHRASES, *ITEMS, "sized", "skip", "formula")

# The order is that of the adapter's added tokens.
MODEL_TAGS = (*PHRASES, *MODES, *MARKERS, *ATTACHED, *CLAUSE_JOINS, *PART_JOINS, "end", "new", "skip")
TAGS = (*MODEL_TAGS, "formula")

# The first statement, part and clause of a sentence have no tag in the text.
READING, STATEMENT, MAIN, CLAUSE = "reading", "statement", "main", "clause"
UNWRITTEN = (READING, STATEMENT, MAIN, CLAUSE)

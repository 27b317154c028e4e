"""The force step: which words bind, allow or advise, and which of these they do."""

from models.chat import steps
from models.chat.asking import Asker
from models.chat.setting import Setting
from models.chat.words import MODALS, Span, Words, bare, is_free, is_negation, matches

_NOT = "(?: not| never| no longer)?"
_BANNING = ("prohibited", "forbidden", "banned", "barred", "discouraged", "exempt", "optional")
_STATES = (
    "required|obliged|obligated|expected|allowed|permitted|entitled|eligible|(?:authori[sz]ed|free)(?= to )"
    "|encouraged|advised|recommended|responsible|mandatory|compulsory"
)
_MODAL = "(?:must|shall|may|should|can|could|might|will|ought)(?:n't)?|cannot|can't|won't|shan't"
_FORCE = "|".join(
    [
        f"(?:(?:{_MODAL}){_NOT} be|is|are|isn't|aren't){_NOT}(?: strictly)? (?:{_STATES}|{'|'.join(_BANNING)})"
        "(?: to|(?<=responsible) for|(?<=ed) from)?",
        f"(?:(?:do|does) not |don't |doesn't )?(?:(?:ha(?:ve|s)|needs?|agrees?|undertakes?){_NOT} to|requires?)",
        f"(?:(?:shall|will){_NOT} )?(?:reserves?|has|have) the right to",
        f"ought{_NOT} to|(?:{_MODAL}){_NOT}|(?:is|are){_NOT} to|need not",
        "(?<=^ )(?:please )?(?:do not|don't|never)",
    ]
)
_BINDING = ("must", "mustn't", "shall", "shan't")
_POSITIVE = {"required": "must", "allowed": "may", "advised": "should", "possible": "might"}
_NEGATIVE = {"forbidden": "mustnot", "optional": "neednot", "discouraged": "shouldnot"}


def force_candidates(words: Words) -> list[Span]:
    return list(matches(_FORCE, words))


def has_binding_words(words: Words) -> bool:
    """Whether the words go beyond the "will" and "can" that greetings and aims use too."""
    return any(bare(span.text(words)) not in ("will", "can", "could", "might") for span in force_candidates(words))


def read_force(asker: Asker, words: Words, setting: Setting, taken: list[Span]) -> list[Span]:
    """The clause's force if it has one, or the `<not>` of a "cannot" that states a fact."""
    candidates = [span for span in force_candidates(words) if is_free(span, taken)]
    if not candidates:
        return []
    answer = asker.ask(steps.FORCE, ("No", *words) if setting.negated else words)
    span = answer.choice("words", {span.text(words): span for span in reversed(candidates)})
    held = [bare(word) for word in words[span.start : span.end]]
    has_not = any(map(is_negation, held))
    # The words settle the polarity, so a ban cannot come out as a duty or a permission.
    negations = has_not + setting.negated + any(word in _BANNING for word in held)
    forces = _NEGATIVE if negations % 2 else _POSITIVE
    if held[0] in _BINDING:
        forces = {name: tag for name, tag in forces.items() if tag not in ("should", "shouldnot", "might")}
    if MODALS.isdisjoint(held):
        forces = forces | {"fact": "not" if has_not else ""}
    tag = answer.choice("force", forces)
    return [span._replace(tag=tag)] if tag else []


def is_command(asker: Asker, words: Words) -> bool:
    answer = asker.ask(steps.FORCE, words)
    answer.choice("words", {"none": None})
    return answer.choice("force", {"required": True, "fact": False})

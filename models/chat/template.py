"""A step's prompt as tokens, laid out by the model's own chat template."""

from typing import NamedTuple

from llama_cpp import ChatCompletionRequestMessage
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from models.chat.steps import Step
from models.errors import ModelError
from models.reader.engine import Engine

TEMPLATE_KEY = "tokenizer.chat_template"
# The template sees this in place of the question, so document text reaches neither jinja2 nor the control tokens.
_QUESTION = "@@question@@"


class Frame(NamedTuple):
    before_question: list[int]
    before_answer: list[int]


def frame(engine: Engine, step: Step) -> Frame:
    before, after = _rendered(engine, step)
    tokens = engine.tokenize(before, special=True)
    if tokens[: len(engine.opening)] != engine.opening:
        tokens = engine.opening + tokens
    return Frame(tokens, continuation(engine, after, special=True))


def continuation(engine: Engine, text: str, special: bool = False) -> list[int]:
    """Tokens for text that follows other text: SentencePiece would put a space before it."""
    anchor, anchored = engine.tokenize("\n"), engine.tokenize("\n" + text, special)
    return anchored[len(anchor) :] if anchored[: len(anchor)] == anchor else engine.tokenize(text, special)


def _rendered(engine: Engine, step: Step) -> list[str]:
    if not (template := engine.metadata(TEMPLATE_KEY)):
        raise ModelError("this GGUF has no chat template; use a chat or instruct model")
    messages: list[ChatCompletionRequestMessage] = []
    # Some templates refuse a system message, so the task opens the first turn.
    opening = f"{step.task}\n\n"
    for question, answer in step.examples:
        messages += [{"role": "user", "content": opening + question}, {"role": "assistant", "content": answer}]
        opening = ""
    messages.append({"role": "user", "content": _QUESTION})
    try:
        formatter = Jinja2ChatFormatter(template, bos_token=engine.start_text, eos_token=engine.end_text)
        halves = formatter(messages=messages, enable_thinking=False).prompt.split(_QUESTION)
    except Exception as error:  # a template is a program, and can raise anything
        raise ModelError(f"its chat template fails: {' '.join(str(error).split())}") from error
    if len(halves) != 2:
        raise ModelError("its chat template does not show the user's message once")
    return halves

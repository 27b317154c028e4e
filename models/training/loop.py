"""The training loop, which resumes from a checkpoint beside its output."""

import hashlib
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from transformers.utils import logging

from grammars.reading.tree import Node
from models.files import write_whole
from models.training.examples import batches, encode
from models.training.network import Tagger

BATCH_TOKENS = 640
WARM_UP_STEPS = 20
CHECKPOINT_STEPS = 50


@dataclass(frozen=True)
class Recipe:
    epochs: int = 4
    rate: float = 1e-3
    seed: int = 0
    start_from: Path | None = None


@dataclass(frozen=True)
class Step:
    number: int
    total: int
    loss: float
    exact: float


def train(base: Path, readings: Sequence[Node], output: Path, recipe: Recipe, report: Callable[[Step], None]) -> None:
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    torch.manual_seed(recipe.seed)
    tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    tokenizer.encode_special_tokens = True
    examples = [encode(reading, tokenizer) for reading in readings]
    shuffler = random.Random(recipe.seed)
    steps = [batch for _ in range(recipe.epochs) for batch in batches(examples, BATCH_TOKENS, shuffler)]

    tagger = Tagger(base, tokenizer).to("cuda" if torch.cuda.is_available() else "cpu")
    if recipe.start_from:
        tagger.load_state_dict(load_file(recipe.start_from), strict=False)
    weights = list(tagger.adapter().values())
    groups = [
        {"params": [weight for weight in weights if weight is not tagger.added_embeddings], "share": 1.0},
        # The tag embeddings set the logits directly, so the full rate makes them jump.
        {"params": [tagger.added_embeddings], "share": 0.2},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)

    checkpoint, done = output.with_suffix(".checkpoint"), 0
    run = hashlib.sha256(repr((recipe, examples)).encode()).hexdigest()
    if checkpoint.exists() and (saved := torch.load(checkpoint))["run"] == run:
        tagger.load_state_dict(saved["adapter"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]

    for number, batch in enumerate(steps[done:], done + 1):
        for group in optimiser.param_groups:
            group["lr"] = group["share"] * recipe.rate * min(number / WARM_UP_STEPS, 1.02 - number / len(steps))
        loss, right = tagger.loss(batch)
        (loss / BATCH_TOKENS).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        report(Step(number, len(steps), loss.item() / len(batch), right / len(batch)))
        if number % CHECKPOINT_STEPS == 0:
            state = {"run": run, "done": number, "adapter": tagger.adapter(), "optimiser": optimiser.state_dict()}
            torch.save(state, buffer := BytesIO())
            write_whole(checkpoint, buffer.getvalue())
    write_whole(output, tagger.adapter_file())
    checkpoint.unlink(missing_ok=True)

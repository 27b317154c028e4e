"""The training loop, which resumes from a checkpoint beside its output."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import torch
from safetensors.torch import load_file

from models.files import write_whole
from models.training.examples import batches
from models.training.lora import Learner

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


def train(
    make: Callable[[], Learner], items: Sequence[object], output: Path, recipe: Recipe, report: Callable[[Step], None]
) -> None:
    torch.manual_seed(recipe.seed)
    learner = make().to("cuda" if torch.cuda.is_available() else "cpu")
    if recipe.start_from:
        learner.load_state_dict(load_file(recipe.start_from), strict=False)
    examples = [learner.encode(item) for item in items]
    shuffler = random.Random(recipe.seed)
    steps = [batch for _ in range(recipe.epochs) for batch in batches(examples, learner.batch_tokens, shuffler)]
    weights = list(learner.adapter().values())
    by_share = defaultdict(list)
    for name, weight in learner.adapter().items():
        by_share[learner.rate_share(name)].append(weight)
    groups = [{"params": params, "share": share} for share, params in by_share.items()]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)

    checkpoint, done = output.with_suffix(".checkpoint"), 0
    run = hashlib.sha256(repr((recipe, examples)).encode()).hexdigest()
    if checkpoint.exists() and (saved := torch.load(checkpoint))["run"] == run:
        learner.load_state_dict(saved["adapter"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]

    for number, batch in enumerate(steps[done:], done + 1):
        for group in optimiser.param_groups:
            group["lr"] = group["share"] * recipe.rate * min(number / WARM_UP_STEPS, 1.02 - number / len(steps))
        loss, right = learner.loss(batch)
        (loss / learner.batch_tokens).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        report(Step(number, len(steps), loss.item() / len(batch), right / len(batch)))
        if number % CHECKPOINT_STEPS == 0:
            state = {"run": run, "done": number, "adapter": learner.adapter(), "optimiser": optimiser.state_dict()}
            torch.save(state, buffer := BytesIO())
            write_whole(checkpoint, buffer.getvalue())
    write_whole(output, learner.adapter_file())
    checkpoint.unlink(missing_ok=True)

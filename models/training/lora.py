"""A frozen network with a low-rank adapter, as the training loop sees it."""

from typing import Any, ClassVar

import torch
from safetensors.torch import save
from torch import Tensor, nn
from transformers import AutoModel
from transformers.utils import logging

RANK = 16


class LoraLinear(nn.Module):
    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.lora_a = nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.lora_b = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        narrow = rows @ self.lora_a.to(rows.dtype).T
        return self.frozen(rows).addmm_(narrow, self.lora_b.to(rows.dtype).T).unflatten(0, inputs.shape[:-1])  # type: ignore[no-any-return]


def add_lora(network: nn.Module) -> None:
    for module in list(network.modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Linear):
                setattr(module, name, LoraLinear(child))


def load_frozen(folder: object, kind: Any = AutoModel, **settings: object) -> Any:
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    return kind.from_pretrained(folder, dtype=_precision(), **settings).requires_grad_(False)


def _precision() -> torch.dtype:
    """Where the processor lacks bfloat16, PyTorch's stand-in is up to 100 times slower than float32."""
    has_bfloat16 = any(has for name, has in torch.cpu.get_capabilities().items() if name.endswith("bf16"))
    return torch.bfloat16 if has_bfloat16 or torch.cuda.is_available() else torch.float32


class Learner(nn.Module):
    batch_tokens: ClassVar[int]

    def encode(self, item: Any) -> Any:
        """An example, which has `tokens`."""
        raise NotImplementedError

    def loss(self, batch: list[Any]) -> tuple[Tensor, int]:
        """The summed loss over a batch, and how many of its examples were wholly right."""
        raise NotImplementedError

    def rate_share(self, name: str) -> float:
        return 1.0

    def metadata(self) -> dict[str, str]:
        return {}

    def adapter(self) -> dict[str, Tensor]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def adapter_file(self) -> bytes:
        return save({name: weight.detach().half().cpu() for name, weight in self.adapter().items()}, self.metadata())

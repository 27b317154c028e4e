"""The base model's lower layers with a LoRA adapter and one new embedding for each tag."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

from models.reader.transcript import ADDED_TOKENS, CHOICES, FORMAT
from models.training.examples import NO_CHOICE, Example

# The top layers serve next-word prediction, which tagging does not need.
LAYERS = 24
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


class Tagger(nn.Module):
    def __init__(self, base: Path, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.model: Any = AutoModel.from_pretrained(base, num_hidden_layers=LAYERS, dtype=torch.bfloat16)
        self.model.requires_grad_(False)
        for module in list(self.model.modules()):
            for name, child in module.named_children():
                if isinstance(child, nn.Linear):
                    setattr(module, name, LoraLinear(child))
        table = self.model.embed_tokens.weight
        names = [tokenizer.encode(" " + token.strip("<|>").replace(":", " ")).ids for token in ADDED_TOKENS]
        rows = torch.stack([table[name].float().mean(0) for name in names])
        self.added_embeddings = nn.Parameter((rows - rows.mean(0)) / 2)

    def loss(self, batch: list[Example]) -> tuple[Tensor, int]:
        """The summed loss over a batch, and how many of its examples were wholly right."""
        device, table = self.added_embeddings.device, self.model.embed_tokens.weight
        tokens = pad_sequence([torch.tensor(example.tokens, device=device) for example in batch], True)
        choices = pad_sequence([torch.tensor(example.choices, device=device) for example in batch], True, NO_CHOICE)

        added = self.added_embeddings[(tokens - len(table)).clamp(min=0)].to(table.dtype)
        inputs = torch.where((tokens >= len(table))[..., None], added, table[tokens.clamp(max=len(table) - 1)])
        hidden = self.model(inputs_embeds=inputs, use_cache=False).last_hidden_state
        logits = hidden.float() @ self.added_embeddings[: len(CHOICES)].T

        right = ((logits.argmax(2) == choices) | (choices == NO_CHOICE)).all(1)
        loss = nn.functional.cross_entropy(logits.transpose(1, 2), choices, ignore_index=NO_CHOICE, reduction="sum")
        return loss, int(right.sum())

    def adapter(self) -> dict[str, Tensor]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def adapter_file(self) -> bytes:
        weights = {name: weight.detach().half().cpu() for name, weight in self.adapter().items()}
        metadata = {"format": FORMAT, "added_tokens": json.dumps(ADDED_TOKENS), "layers": str(LAYERS)}
        return save(weights, metadata)

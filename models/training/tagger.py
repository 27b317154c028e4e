"""The reader in training: the base model's lower layers, an adapter, and one new embedding for each tag."""

import json
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from grammars.reading.tree import Node
from models.reader.transcript import ADDED_TOKENS, CHOICES, FORMAT
from models.training.examples import NO_CHOICE, Example, encode
from models.training.lora import Learner, add_lora, load_frozen

# The top layers serve next-word prediction, which tagging does not need.
LAYERS = 24


class Tagger(Learner):
    batch_tokens = 640

    def __init__(self, base: Path) -> None:
        super().__init__()
        self._tokenizer = tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
        tokenizer.encode_special_tokens = True
        self.model = load_frozen(base, num_hidden_layers=LAYERS)
        add_lora(self.model)
        table = self.model.embed_tokens.weight
        names = [tokenizer.encode(" " + token.strip("<|>").replace(":", " ")).ids for token in ADDED_TOKENS]
        rows = torch.stack([table[name].float().mean(0) for name in names])
        self.added_embeddings = nn.Parameter((rows - rows.mean(0)) / 2)

    def encode(self, item: Node) -> Example:
        return encode(item, self._tokenizer)

    def loss(self, batch: list[Example]) -> tuple[Tensor, int]:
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

    def rate_share(self, name: str) -> float:
        # The tag embeddings set the logits directly, so the full rate makes them jump.
        return 0.2 if name == "added_embeddings" else 1.0

    def metadata(self) -> dict[str, str]:
        return {"format": FORMAT, "added_tokens": json.dumps(ADDED_TOKENS), "layers": str(LAYERS)}

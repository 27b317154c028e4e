"""The judge in training: the entailment model with an adapter on its upper layers."""

from pathlib import Path
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSequenceClassification

from models.judge import Judgement
from models.judge_graph.weights import MAX_TOKENS
from models.training.lora import Learner, add_lora, load_frozen
from models.training.pairs import Pair

# No gradient has to reach the layers below, which shortens every step.
FIRST_ADAPTED_LAYER = 3


class PairExample(NamedTuple):
    tokens: list[int]
    label: int


class JudgeLearner(Learner):
    batch_tokens = 1280

    def __init__(self, base: Path) -> None:
        super().__init__()
        self._tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self.model = load_frozen(base, AutoModelForSequenceClassification)
        self._positions = self.model.deberta.encoder.get_rel_embedding()
        add_lora(self.model.deberta.encoder.layer[FIRST_ADAPTED_LAYER:])

    def encode(self, item: Pair) -> PairExample:
        return PairExample(self._tokenizer.encode(item.first, item.second).ids, Judgement._fields.index(item.label))

    def logits(self, batch: list[PairExample]) -> Tensor:
        tokens = pad_sequence([torch.tensor(example.tokens, device=self.model.device) for example in batch], True)
        self._reach(tokens.shape[1])
        return self.model(tokens, attention_mask=tokens != 0).logits.float()  # type: ignore[no-any-return]

    def _reach(self, length: int) -> None:
        """Leave out the relative positions that a batch this short never uses: each layer would project all 512."""
        encoder, middle = self.model.deberta.encoder, len(self._positions) // 2
        encoder.get_rel_embedding = lambda: self._positions[middle - length : middle + length].to(self.model.device)
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = length

    def loss(self, batch: list[PairExample]) -> tuple[Tensor, int]:
        logits, labels = self.logits(batch), torch.tensor([one.label for one in batch], device=self.model.device)
        return nn.functional.cross_entropy(logits, labels, reduction="sum"), int((logits.argmax(1) == labels).sum())

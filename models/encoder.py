"""Runs a text encoder on onnxruntime, in batches of similar length."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from models.errors import ModelError

# onnxruntime reads this as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

BATCH_TOKENS = 384


class Encoder:
    def __init__(self, graph: Path, tokenizer: Path, threads: int, max_tokens: int) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        # Idle threads would otherwise take cores from the reader and the solver.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Neither library's errors have a narrower base.
            raise ModelError(
                f"Cannot load the model in {tokenizer.parent}: delete that folder and run `nl-audit models pull`."
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(max_tokens)
        # A document that contains "[SEP]" means the text.
        self._tokenizer.encode_special_tokens = True

    def encode(self, texts: Sequence[str] | Sequence[tuple[str, str]]) -> list[NDArray[np.float32]]:
        """The graph's first output for each text or pair. One that has a row for each token has none for padding."""
        encodings = [self._tokenizer.encode(*((text,) if isinstance(text, str) else text)) for text in texts]
        outputs: dict[int, NDArray[np.float32]] = {}
        for batch in _batches([len(encoding) for encoding in encodings]):
            for index, output in zip(batch, self._run([encodings[index] for index in batch]), strict=True):
                outputs[index] = output[: len(encodings[index])] if output.ndim > 1 else output
        return [outputs[index] for index in range(len(texts))]

    def _run(self, encodings: list[Encoding]) -> NDArray[np.float32]:
        ids, mask, types = np.zeros((3, len(encodings), max(map(len, encodings))), np.int64)
        for row, encoding in enumerate(encodings):
            ids[row, : len(encoding)] = encoding.ids
            mask[row, : len(encoding)] = 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": types}
        wanted = {entry.name: inputs[entry.name] for entry in self._session.get_inputs()}
        return np.asarray(self._session.run(None, wanted)[0])


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch

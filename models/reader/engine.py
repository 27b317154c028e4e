"""llama.cpp decoding many sequences in one batch."""

import ctypes
from collections.abc import Generator, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from models.errors import ModelError
from models.llama_log import silence_llama

CONTEXT_TOKENS = 4096
MOST_SEQUENCES = 32

type Logits = NDArray[np.float32]
# A job yields the tokens to feed next, and is sent the logits that follow them.
type Job[Result] = Generator[list[int], Logits, Result]


class Prefix(NamedTuple):
    """The model's state after some tokens, so that they need not be run again."""

    state: ctypes.Array[ctypes.c_uint8]
    length: int


@dataclass
class _Sequence:
    waiting: list[int]
    position: int


@dataclass
class _Running[Result](_Sequence):
    job: Job[Result]
    reserved: int


class Engine:
    def __init__(self, path: Path, threads: int, gpu_layers: int) -> None:
        silence_llama()
        llama_cpp.llama_backend_init()
        model_options = llama_cpp.llama_model_default_params()
        model_options.n_gpu_layers = gpu_layers
        model = llama_cpp.llama_model_load_from_file(bytes(path), model_options)
        if not model:
            raise ModelError(f"{path}: not a GGUF model that llama.cpp can load; it may be damaged or incomplete")
        vocabulary = llama_cpp.llama_model_get_vocab(model)
        assert vocabulary
        self._model, self._vocabulary, self._threads = model, vocabulary, threads
        self._open_context()
        self._batch = llama_cpp.llama_batch_init(CONTEXT_TOKENS, 0, 1)
        self._vocabulary_size = llama_cpp.llama_vocab_n_tokens(vocabulary)
        start, end = llama_cpp.llama_vocab_bos(vocabulary), llama_cpp.llama_vocab_eos(vocabulary)
        self.start_text, self.end_text = (
            llama_cpp.llama_vocab_get_text(vocabulary, token).decode(errors="replace") if token >= 0 else ""
            for token in (start, end)
        )
        self.opening = [start] if start >= 0 and llama_cpp.llama_vocab_get_add_bos(vocabulary) else []
        """The tokens that the model expects before any text."""
        self._alone = _Sequence([], 0)

    def _open_context(self) -> None:
        options = llama_cpp.llama_context_default_params()
        options.n_ctx = options.n_batch = CONTEXT_TOKENS
        options.n_seq_max = options.n_outputs_max = MOST_SEQUENCES
        options.n_threads = options.n_threads_batch = self._threads
        options.kv_unified = True
        context = llama_cpp.llama_init_from_model(self._model, options)
        if not context or not (memory := llama_cpp.llama_get_memory(context)):
            raise ModelError("llama.cpp cannot run this model; there may be too little memory")
        self._context, self._memory = context, memory

    def twin(self) -> Self:
        """The same weights with a memory of their own, for use between this engine's steps."""
        twin = copy(self)
        twin._open_context()
        return twin

    def metadata(self, key: str) -> str:
        buffer = ctypes.create_string_buffer(1 << 16)
        llama_cpp.llama_model_meta_val_str(self._model, key.encode(), buffer, len(buffer))
        return buffer.value.decode(errors="replace")

    def tokenize(self, text: str, special: bool = False) -> list[int]:
        """Only with `special` can text become a control token."""
        data = text.encode(errors="replace")
        buffer = (llama_cpp.llama_token * (len(data) + 1))()
        count = llama_cpp.llama_tokenize(self._vocabulary, data, len(data), buffer, len(buffer), False, special)
        return list(buffer[:count])

    def run[Result](self, jobs: Iterable[tuple[Job[Result], int]]) -> Iterator[Result]:
        """Run jobs, each given with the most tokens it can feed, and yield results as they finish."""
        llama_cpp.llama_memory_clear(self._memory, False)
        queue = iter(jobs)
        upcoming = next(queue, None)
        running: dict[int, _Running[Result]] = {}
        while upcoming or running:
            while upcoming and len(running) < MOST_SEQUENCES:
                job, size = upcoming
                if running and size + sum(other.reserved for other in running.values()) > CONTEXT_TOKENS:
                    break
                running[min(set(range(MOST_SEQUENCES)) - set(running))] = _Running(next(job), 0, job, size)
                upcoming = next(queue, None)
            for slot, logits in self._step(running):
                try:
                    running[slot].waiting = running[slot].job.send(logits)
                except StopIteration as finished:
                    del running[slot]
                    llama_cpp.llama_memory_seq_rm(self._memory, slot, -1, -1)
                    yield finished.value

    def afresh(self, tokens: list[int]) -> Logits:
        """Drops every sequence and takes in `tokens` at once, so the logits depend on nothing else."""
        llama_cpp.llama_memory_clear(self._memory, False)
        return self._step({0: _Sequence(tokens, 0)})[0][1]

    def remember(self, tokens: list[int]) -> Prefix:
        self.afresh(tokens)
        state = (ctypes.c_uint8 * llama_cpp.llama_state_seq_get_size(self._context, 0))()
        llama_cpp.llama_state_seq_get_data(self._context, state, len(state), 0)
        return Prefix(state, len(tokens))

    def resume(self, prefix: Prefix) -> None:
        """Drops every sequence, and starts the one that `feed` continues."""
        llama_cpp.llama_memory_clear(self._memory, False)
        if not llama_cpp.llama_state_seq_set_data(self._context, prefix.state, len(prefix.state), 0):
            raise ModelError("llama.cpp could not restore the model's state")
        self._alone.position = prefix.length

    def feed(self, tokens: list[int]) -> Logits:
        self._alone.waiting = tokens
        return self._step({0: self._alone})[0][1]

    def _step(self, running: Mapping[int, _Sequence]) -> list[tuple[int, Logits]]:
        if sum(len(sequence.waiting) for sequence in running.values()) > CONTEXT_TOKENS:
            raise ModelError("a sentence is too long for the model")
        batch, count, last_rows = self._batch, 0, {}
        for slot, sequence in running.items():
            for token in sequence.waiting:
                batch.token[count], batch.pos[count], batch.logits[count] = token, sequence.position, False
                batch.n_seq_id[count], batch.seq_id[count][0] = 1, slot
                sequence.position += 1
                count += 1
            batch.logits[count - 1], last_rows[slot] = True, count - 1
        batch.n_tokens = count
        if failure := llama_cpp.llama_decode(self._context, batch):
            raise ModelError(f"llama.cpp could not run the model (code {failure})")
        return [
            (slot, np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(self._context, row), (self._vocabulary_size,)))
            for slot, row in last_rows.items()
        ]

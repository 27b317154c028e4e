import random

import numpy as np
from tokenizers import Tokenizer

from grammars.reading.notation import print_reading
from models.reader.tagger import Tagger
from models.reader.transcript import ADDED_TOKENS, Request
from models.store import Store
from models.training.examples import CORPUS, batches, encode, load_readings


class Oracle:
    """An engine that answers from a training example, and only if it is fed exactly that example's tokens."""

    def __init__(self, tokenizer):
        self.tokenizer, self.example = tokenizer, None
        self.vocabulary_size = tokenizer.get_vocab_size() + len(ADDED_TOKENS)

    def tokenize(self, text, special=False):
        if special:
            return [self.tokenizer.get_vocab_size() + ADDED_TOKENS.index(text)]
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def run(self, jobs):
        ((job, most_tokens),) = jobs
        fed = next(job)
        try:
            while True:
                assert fed == self.example.tokens[: len(fed)]
                assert len(fed) <= most_tokens
                logits = np.zeros(self.vocabulary_size, np.float32)
                logits[self.tokenizer.get_vocab_size() + self.example.choices[len(fed) - 1]] = 20
                fed = fed + job.send(logits)
        except StopIteration as finished:
            yield finished.value


def test_training_and_decoding_use_one_transcript():
    tokenizer = Tokenizer.from_file(str(Store().base() / "tokenizer.json"))
    oracle, readings = Oracle(tokenizer), load_readings([CORPUS / "policies.txt"])[:150]
    tagger = Tagger(oracle)
    for reading in readings:
        oracle.example = encode(reading, tokenizer)
        (tagged,) = tagger.read([Request(reading.text)])
        assert tagged.reading == print_reading(reading)

    examples = [encode(reading, tokenizer) for reading in readings]
    made = batches(examples, 300, random.Random(0))
    assert sorted(example for batch in made for example in batch) == sorted(examples)
    assert all(len(batch) * max(len(one.tokens) for one in batch) <= 300 for batch in made)

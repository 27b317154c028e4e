"""Scores the judge on the corpus pairs that are held out from training."""

import time
from collections import Counter

from auditor import Options
from models.judge import Judge
from models.store import Store
from models.training.pairs import pairs

KINDS = {
    "+": "claims that follow",
    "-": "claims that are contradicted",
    "?": "claims left open",
    "!": "conflicting sentences",
    "~": "sentences that only seem to conflict",
    " ": "neighbours in one document",
}


def main() -> None:
    held_out, judge = pairs(held_out=True), Judge(Store().judge(), Options().threads)
    start = time.perf_counter()
    judgements = judge.judge([(pair.first, pair.second) for pair in held_out])
    print(f"{len(held_out)} pairs, {(time.perf_counter() - start) / len(held_out) * 1000:.0f} ms each")
    totals = Counter(pair.mark for pair in held_out)
    right = Counter(
        pair.mark
        for pair, judgement in zip(held_out, judgements, strict=True)
        if getattr(judgement, pair.label) == max(judgement)
    )
    for mark, kind in KINDS.items():
        print(f"{kind:38} {right[mark]:4} of {totals[mark]:4} {right[mark] / totals[mark]:6.1%}")


if __name__ == "__main__":
    main()

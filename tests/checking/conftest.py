import pytest

from auditor.checking.service import CheckingService
from auditor.guidance import Guidance
from auditor.options import Options
from models.store import Store


class Checker:
    """The real judge and Z3, on readings written out in the test."""

    def __init__(self, premise_of):
        self._premise_of = premise_of
        self.service = CheckingService(Store().judge(), Store().embedder(), Options(cache=False, threads=1))

    def check(self, *readings, guidance=None):
        premises = self._premises(readings)
        labels = frozenset(premise.sentence.label for premise in premises) - {""}
        return self.service.check(premises, guidance or Guidance(), labels)

    def findings(self, *readings, guidance=None):
        return self.check(*readings, guidance=guidance)[0]

    def ask(self, claim, *readings, guidance=None):
        asked = [self._premise_of(claim, document="claim")]
        return self.service.ask(self._premises(readings), guidance or Guidance(), asked)[0]

    def _premises(self, readings):
        return [self._premise_of(reading, number) for number, reading in enumerate(readings, 1)]


@pytest.fixture(scope="session")
def checker(premise_of):
    return Checker(premise_of)

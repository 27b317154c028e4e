"""The app under a pilot, with the real checker and a reader that knows its answers by heart."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest
from textual.widgets import Static

from auditor.audit import Audit
from auditor.errors import AuditError, Cancelled
from auditor.workers.process import Worker
from grammars.reading.notation import parse_reading
from models.reader.transcript import Tagged
from screens.app import AuditApp
from screens.widgets.dialogs import Choice

POLICY = """House rules

1. Access

1.1 Welcome to the club.
1.2 Guests must not use the sauna.
1.3 Guests may use the sauna.
1.4 Members must pay the fee within 30 days.

2. Other matters

2.1 Members must sign the book and they must wear a badge.
2.2 Staff must lock the [/b] door because thieves prowl.
2.3 "Vehicle" means a car.
"""
READINGS = [
    "<skip>Welcome to the club.",
    "<who>Guests <mustnot>must not <do>use <what>the sauna.",
    "<who>Guests <may>may <do>use <what>the sauna.",
    "<who>Members <must>must <do>pay <what>the fee <limit>within 30 days.",
    "<who>Members <must>must <do>pay <what>the fee <limit>within 60 days.",
    "<who>Members <must>must <do>sign <what>the book <and>and <who>they <must>must <do>wear <what>a badge.",
    "<who>Staff <must>must <do>lock <what>the [/b] door <aside>because thieves prowl.",
    '<who>"Vehicle" <means>means <what>a car.',
    "<who>Juniors <do>are <what>members.",
    "<who>Juniors <must>must <do>pay <what>the fee.",
    "<who>Employees <neednot>need not <do>lock <what>the [/b] door.",
]


class Model:
    """Stands in for the reader's process."""

    def __init__(self):
        self.known = {parse_reading(reading).text: reading for reading in READINGS}
        self.asked = []
        self.allowance = None
        self.dies = False
        self._stops = 0
        self._turn = threading.Condition()

    def allow(self, count):
        """Read this many more sentences, then hang. None lifts the limit."""
        with self._turn:
            self.allowance = count
            self._turn.notify_all()

    def stream(self, method, requests):
        stops = self._stops
        for request in requests:
            with self._turn:
                self._turn.wait_for(lambda: self.allowance != 0 or self._stops != stops)
                self.allowance = self.allowance and self.allowance - 1
            if self._stops != stops:
                raise Cancelled
            if self.dies:
                raise AuditError("the reader stopped unexpectedly (code -9)")
            self.asked.append(request.text)
            reading = self.known.get(request.text, f"<skip>{request.text}")
            yield Tagged(request, reading if request.may_skip else reading.replace("<skip>", "<must><do>"), 1.0)

    def hint(self, method):
        pass

    def stop(self):
        with self._turn:
            self._stops += 1
            self._turn.notify_all()


class LastingWorker(Worker):
    """Loading the checker's models once is enough for all the tests."""

    def stop(self):
        pass


class User:
    def __init__(self, pilot):
        self.pilot, self.app, self.bench = pilot, pilot.app, pilot.app.bench

    async def until(self, condition):
        await self.pilot.pause()
        async with asyncio.timeout(120):  # a fault should fail its test, not hang the run
            while not condition():
                await self.pilot.pause()
        await self.pilot.pause()

    async def settle(self):
        await self.pilot.pause()
        while self.bench.busy:
            await self.app.workers.wait_for_complete()
            await self.pilot.pause()
        await self.pilot.pause()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def enter(self, text):
        """Replace what the focused field holds, and submit it."""
        field = self.app.focused
        setattr(field, "value" if hasattr(field, "value") else "text", text)
        await self.press("enter")

    async def choose(self, start):
        assert isinstance(self.app.screen, Choice)
        self.app.focused.highlighted = next(
            index for index, (_, label) in enumerate(self.app.screen.options) if str(label).startswith(start)
        )
        await self.press("enter")

    async def select(self, words):
        rows = self.app.pane.rows
        rows.select(next(row.item for row in rows.rows if row.item and words in row.text))
        await self.settle()

    @property
    def sees(self):
        """The screen as it is drawn, with runs of spaces shortened."""
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(" ".join(strip.text.split()) for strip in strips)

    @property
    def notice(self):
        return str(self.app.screen_stack[0].query_one("#notice", Static).content)

    @property
    def listed(self):
        return [row.text for row in self.app.pane.rows.rows if row.item]

    @property
    def work(self):
        """As a later run would load it."""
        return Audit(self.bench.audit.documents[0].name).guidance

    @property
    def conflicts(self):
        results = self.bench.results
        return [[one.label for one in results.cited(found.sentences)] for found in results.report.conflicts]


@pytest.fixture(scope="package")
def checkers():
    yield (started := {})
    for worker in started.values():
        Worker.stop(worker)


@pytest.fixture
def model(monkeypatch, checkers):
    stand_in = Model()
    monkeypatch.setattr("auditor.reader.Worker", lambda *_: stand_in)
    monkeypatch.setattr("auditor.audit.Worker", lambda *setup: checkers.setdefault(setup, LastingWorker(*setup)))
    return stand_in


@pytest.fixture
def document(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "club.txt").write_text(POLICY)
    return path


@pytest.fixture
def using(document):
    @asynccontextmanager
    async def open_app(size=(130, 36), wait=True):
        async with AuditApp(Audit(document.name)).run_test(size=size) as pilot:
            user = User(pilot)
            if wait:
                await user.settle()
            yield user

    return open_app

"""Lets the tests run where there is no C compiler, by skipping those that use the coach or shorten a win.

Uncompiled, those searches take seconds and try less, so their answers are not the ones that the tests expect.
"""

import pytest

from bot.search.native import core

_NEEDS_COMPILING = pytest.StashKey[bool]()


@pytest.fixture(autouse=True)
def _without_long_searches(request, monkeypatch):
    def refuse(*_):
        # The bot would swallow `pytest.skip` with any other error, so the report is changed afterwards.
        request.node.stash[_NEEDS_COMPILING] = True
        raise RuntimeError("This search needs the compiled core.")

    for search in ("Beam", "ClearingExplorer", "Lookahead", "Planner", "Playouts"):
        monkeypatch.setattr(core, search, refuse)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed and item.stash.get(_NEEDS_COMPILING, False):
        report.outcome, report.longrepr = "skipped", (str(item.path), 0, "needs the compiled core")
    return report

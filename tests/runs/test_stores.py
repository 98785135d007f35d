"""Every released format of the store opens whole. Each was left by a part run on the short sample."""

import sqlite3
from contextlib import closing

import pytest

from tests.epubs import paragraphs
from tests.runs.desk import ROOT, SALTMARSH
from translate.store.connection import FORMAT


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_released_store_opens_whole_and_resumes(open_desk, version):
    desk = open_desk(SALTMARSH.with_name("lantern.epub"))
    with closing(sqlite3.connect(desk.store)) as db:
        db.executescript((ROOT / "tests" / "stores" / f"format-{version}.sql").read_text(encoding="utf-8"))
    status = desk.status()
    assert status["units"] == {"done": 6, "failed": 0, "pending": 2}
    assert status["seams"] >= 1
    assert "哈" * 60 in desk.command("show", status["receipts"][0]["handle"]).out
    desk.run()
    assert desk.sent() == paragraphs(desk.book)[6:]
    assert desk.sim.requests[0].holds("Karsby = 卡斯比 | village")
    assert paragraphs(desk.output)[0] == "灯笼"
    assert desk.sim.split_names(desk.output) == {}

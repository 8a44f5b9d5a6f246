"""Keeping a site current, and keeping out of the user's files."""

import asyncio
import json
import shutil

import httpx
import pytest
from starlette.responses import PlainTextResponse

from tests.made_up import PLAYED, football
from tests.report.pages import broken_links, download, seasons_in, words
from trueladder.flows.orchestration.report_pages import with_report
from trueladder.report import rendering
from trueladder.report.folder import RECORD


def written_at(folder):
    return {name: (folder / name).stat().st_mtime_ns for name in seasons_in(folder)}


def test_a_refresh_rebuilds_what_changed_and_a_rollback_undoes_it(loaded, mirror):
    folder = loaded.root / "report"
    page = folder / "E0/2024.html"
    assert "Wrote 2 of 4 pages" in loaded.run("report").stdout
    before, ladder = written_at(folder), download(page, "ladder")
    rows = football(2024)[: PLAYED + 3]
    old_score = f"{rows[2]['FTHG']}-{rows[2]['FTAG']}"
    rows[2] |= {"FTHG": 9, "FTAG": 0, "FTR": "H"}
    mirror.put_football(2024, rows)
    loaded.refresh(mirror)
    assert [name for name, at in written_at(folder).items() if at != before[name]] == [
        "E0/2024.html"
    ]
    assert "From version 1 to 2: 3 new matches, 1 corrected score" in words(page)
    corrected = download(page, "changed-matches")[0]
    assert (corrected["score_before"], corrected["score_after"]) == (old_score, "9-0")
    moves = {
        r["subject"]: int(r["after"]) for r in loaded.json("diff", 1, 2) if r["kind"] == "rank"
    }
    assert {row["team"]: int(row["rank_after"]) for row in download(page, "moves")} == moves
    assert "Version 2, published" in words(folder / "index.html")

    loaded.run("rollback", 1)
    assert download(page, "ladder") == ladder
    assert "Rolled back to version 1. From version 2 to 3" in words(page)


def test_the_index_is_made_only_if_it_has_changed_or_gone(published, tmp_path, monkeypatch):
    made, index = [], rendering.index
    monkeypatch.setattr(rendering, "index", lambda *given: made.append(1) or index(*given))
    for codes, total in (["E0"], 1), (["E0"], 1), (["E0", "AFL"], 2):
        published.run("report", *codes, "--seasons", 2024, "--out", tmp_path)
        assert len(made) == total
    (tmp_path / "index.html").unlink()
    published.run("report", "E0", "--seasons", 2024, "--out", tmp_path)
    assert "AFL/2024.html" in (tmp_path / "index.html").read_text()


def test_a_rollback_takes_down_pages_that_it_undoes(new_warehouse, varied):
    warehouse = new_warehouse(like=varied)
    folder = warehouse.root / "report"
    (folder / "E1/notes.txt").write_text("mine")
    warehouse.run("rollback", 1)
    assert seasons_in(folder) == ["AFL/2024.html", "E0/2024.html"]
    assert [path.name for path in (folder / "E1").iterdir()] == ["notes.txt"]
    assert not (folder / "E2").exists()
    assert broken_links(folder) == []


def test_a_failing_page_costs_neither_the_version_nor_other_pages(loaded, mirror, monkeypatch):
    folder = loaded.root / "report"
    mirror.put_football(2024, football(2024))
    with monkeypatch.context() as patch:
        patch.setattr(rendering, "page", lambda subject: 1 / 0)
        said = loaded.refresh(mirror).stderr
    assert loaded.version == 2
    assert "The report is not up to date" in said and "Premier League 2024-25" in said
    assert seasons_in(folder) == ["AFL/2024.html"]
    assert broken_links(folder) == []
    loaded.refresh(mirror)
    assert "Version 2" in words(folder / "E0/2024.html")


def test_out_gains_the_pages_asked_for_and_keeps_other_files(published, tmp_path):
    (tmp_path / "E0").mkdir()
    (tmp_path / "E0/1999.html").write_text("mine")
    published.run("report", "epl", "--seasons", "2023", "--out", tmp_path)
    assert seasons_in(tmp_path) == ["E0/1999.html", "E0/2023.html"]
    assert "Wrote 3 of 4 pages" in published.run("report", "--out", tmp_path).stdout
    shutil.rmtree(tmp_path / "AFL/2023")
    assert "Wrote 1 of 4 pages" in published.run("report", "E0", "--out", tmp_path).stdout
    assert (tmp_path / "E0/1999.html").read_text() == "mine"
    assert broken_links(tmp_path) == []


@pytest.mark.parametrize("name", ["index.html", "assets/report.css", "E0/2024/ladder.csv"])
def test_a_users_file_is_never_overwritten(published, tmp_path, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("mine")
    for _ in range(2):
        assert (
            "not part of a report"
            in published.run("report", "E0", "--out", tmp_path, status=2).stderr
        )
    assert (tmp_path / name).read_text() == "mine"
    assert broken_links(tmp_path) == []


def test_a_damaged_record_deletes_nothing(published, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "mine.txt").touch()
    (tmp_path / "out" / RECORD).write_text(json.dumps({"old": {"files": ["../mine.txt"]}}))
    assert "damaged" in published.run("report", "--out", tmp_path / "out", status=1).stderr
    assert (tmp_path / "mine.txt").exists()


def test_mistakes_are_named(published, warehouse):
    assert (
        "no rankings to report for 1999"
        in published.run("report", "--seasons", "1999", status=1).stderr
    )
    assert (
        "is a file" in published.run("report", "--out", published.root / "FORMAT", status=2).stderr
    )
    assert "Nothing is published" in warehouse.run("report", status=1).stderr
    assert not warehouse.root.exists()


def test_the_served_report_needs_the_password_and_shows_only_its_folder(published, tmp_path):
    def get(path, auth=("me", "s3cret"), folder=published.root / "report"):
        served = httpx.ASGITransport(with_report(PlainTextResponse("Prefect"), folder, "me:s3cret"))
        client = httpx.AsyncClient(transport=served, auth=auth, follow_redirects=True)
        return asyncio.run(client.get(f"http://localhost{path}"))

    assert get("/report/", auth=None).status_code == 401
    assert get("/report/", auth=("me", "wrong")).status_code == 401
    assert "True ladders" in get("/report").text
    assert get("/report/%2e%2e/FORMAT").status_code == 404
    assert get("/report/E0/1999.html").status_code == 404
    assert get("/reports").text == "Prefect"
    assert "no report yet" in get("/report/", folder=tmp_path / "none").text

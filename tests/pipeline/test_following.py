"""A file or an address that every refresh reads again."""

import gzip
import logging
import tomllib
import traceback

import pandas as pd
import pytest

import trueladder
from tests.made_up import football
from tests.site import answer
from trueladder.engine.steps import plan
from trueladder.warehouse.home import Home
from trueladder.warehouse.imports import sources

SECRETS = ("hunter22", "tok3npath", "k3yvalue")
PATH = "tok3npath/games.csv?key=k3yvalue"
READING = ("--column", "home_team=Ho\"st's", "--date-order", "dmy", "--season", "2024")


def games(count):
    fields = ("Date", "HomeTeam", "AwayTeam", "FTHG", "FTAG")
    rows = [",".join(str(row[field]) for field in fields) for row in football(2024)[:count]]
    return "\n".join(["When,Ho\"st's,Away,HG,AG".replace("When", "Date"), *rows, ""])


def address(site):
    return f"http://me:hunter22@127.0.0.1:{site.server_port}/{PATH}"


def serve(site, text):
    (site.folder / PATH).parent.mkdir(exist_ok=True)
    (site.folder / PATH).write_text(text)


def played(warehouse, code="NFL"):
    return warehouse.value("select count(*) from matches where competition = ?", code)


def test_an_address_is_kept_current_guarded_and_secret(warehouse, site, mirror, caplog):
    caplog.set_level(logging.INFO)
    said = []

    def run(*arguments, status=0):
        said.append(warehouse.run(*arguments, status=status).output)
        return said[-1]

    serve(site, games(15))
    run("import", address(site), "--competition", "NFL", "--follow", *READING)
    assert "Nothing new" in run("refresh", "--mirror", mirror)
    assert site.requests[-1].status == 304 and site.requests[-1].headers["Authorization"]

    serve(site, games(18))
    run("refresh", "nfl")
    assert played(warehouse) == 18 and warehouse.value("select count(*) from forecasts")
    (row,) = warehouse.json("status")
    assert row["state"] == "ok" and row["last_check"]

    echo = f"no such sheet: {address(site)}".encode()
    for reply, words in [
        (answer(200, games(12).encode()), "cut short"),
        (answer(200, b"<!DOCTYPE html><p>" + echo), "a web page"),
        (answer(200, echo), "Cannot read 127.0.0.1#"),
        (answer(403, echo), "403"),
    ]:
        site.faults[PATH].append(reply)
        assert words in run("refresh", status=1)
    assert played(warehouse) == 18 and "failed" in run("status", status=1)

    run("rollback", 1)
    assert "a rollback undid" in run("refresh") and played(warehouse) == 15
    serve(site, games(17))
    run("refresh")
    serve(site, games(16))
    assert "no longer has a result" in run("refresh") and played(warehouse) == 16
    run("verify")

    said += [caplog.text, str(warehouse.content()), str(warehouse.rows("from versions"))]
    for path in warehouse.root.rglob("*"):
        if path.is_file() and path.name != "trueladder.toml":
            content = path.read_bytes()
            said += [str(path), str(gzip.decompress(content) if path.suffix == ".gz" else content)]
    assert [secret for secret in SECRETS if secret in "".join(said)] == []


def test_a_file_fails_alone_and_a_cut_is_seen_without_dates(loaded, mirror, tmp_path):
    file, name = tmp_path / "club.csv", 'Bo\'s "club": A'
    rows = ["Winner,Loser\n", *["Ana,Bo\n", "Bo,Cy\n", "Cy,Ana\n"] * 3]
    file.write_text("".join(rows))
    loaded.run("import", file, "--competition", name, "--follow")
    refused = loaded.run("import", file, "--competition", name, "--append", status=1)
    assert "the next refresh would undo this" in refused.output

    file.write_text("".join(rows[:-3]))
    mirror.put_football(2024, football(2024)[:21])
    assert "cut short" in loaded.refresh(mirror, status=1).output
    assert (played(loaded, name), played(loaded, "E0")) == (9, 51)
    loaded.run("refresh", name, "--allow-removals")
    assert played(loaded, name) == 6
    assert list(plan.refresh(Home(loaded.root), ["all"]).followed) == [name]


def test_only_a_followed_import_that_ends_well_is_kept(warehouse, site, monkeypatch):
    def cancel():
        raise KeyboardInterrupt

    importing = "import", address(site), "--competition", "NFL", *READING
    assert "404" in warehouse.run(*importing, "--follow", status=1).output
    serve(site, games(6))
    with monkeypatch.context() as patched:
        patched.setattr("trueladder.engine.steps.cancelling.last_chance", cancel)
        warehouse.run(*importing, "--follow", status=1)
    warehouse.run(*importing)
    assert played(warehouse) == 6 and not (warehouse.root / "trueladder.toml").exists()

    warehouse.run(*importing, "--follow")
    assert tomllib.loads((warehouse.root / "trueladder.toml").read_text())["follow"]["NFL"] == {
        "source": address(site),
        "season": 2024,
        "date_order": "dmy",
        "column": {"home_team": "Ho\"st's"},
    }


def test_a_traceback_holds_no_secret(warehouse, site):
    planned = plan.import_results(Home(warehouse.root), address(site), "NFL", follow=True)
    with pytest.raises(trueladder.TrueladderError) as caught:
        sources.read(planned.followed["NFL"], address(site).encode())
    told = "".join(traceback.format_exception(caught.value)) + repr(planned)
    assert [secret for secret in SECRETS if secret in told] == []


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        ("-", {}, "standard input"),
        (pd.DataFrame(), {}, "a table in memory"),
        ("nowhere.csv", {}, "not a file"),
        ("ftp://me:hunter22@127.0.0.1/x", {}, "starts with http"),
        (__file__, {"append": True}, "--follow and --append"),
    ],
)
def test_what_cannot_be_followed(warehouse, source, options, words):
    with pytest.raises(trueladder.TrueladderError, match=words):
        trueladder.Warehouse(warehouse.root).import_results(source, "X", follow=True, **options)

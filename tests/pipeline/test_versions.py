import os
import shutil

import duckdb
import pytest

from tests.made_up import PLAYED, Mirror, afl, day_of, football
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader, sharing


def with_correction(mirror):
    """A match of round 1 has another winner."""
    rows = football(2024)[:PLAYED]
    rows[2] |= {"FTHG": 9, "FTAG": 0} if rows[2]["FTR"] != "H" else {"FTHG": 0, "FTAG": 9}
    mirror.put_football(2024, rows)
    return mirror


@pytest.fixture(scope="module")
def second_version(new_warehouse, published, tmp_path_factory):
    """With the correction, in the folder that built it. Shared, so it is to stay version 2."""
    warehouse = new_warehouse(like=published)
    warehouse.refresh(
        with_correction(Mirror(tmp_path_factory.mktemp("mirror")).with_usual_leagues())
    )
    return warehouse


@pytest.fixture
def corrected(new_warehouse, second_version, mirror):
    """A copy of `second_version` to change, with `mirror` as it saw it."""
    with_correction(mirror)
    return new_warehouse(like=second_version)


@pytest.fixture(scope="module")
def afl_ahead(new_warehouse, tmp_path_factory):
    """The content of a fresh load once the AFL has played one more round."""
    warehouse, mirror = new_warehouse(), Mirror(tmp_path_factory.mktemp("mirror"))
    mirror.with_usual_leagues().put_afl(2024, afl(2024, PLAYED + 3))
    warehouse.refresh(mirror)
    return warehouse.content()


def history(warehouse):
    return {
        (table, version): warehouse.rows(f"from {table}_at({version}) order by all")
        for table in ("matches", "rankings", "fits", "standings", "fixtures")
        for version in range(1, warehouse.version + 1)
    }


def test_diff_names_the_cause_and_the_ranks_that_moved(corrected):
    before, after = (
        {row["team"]: row["rank"] for row in corrected.json("rank", "E0", "--version", v)}
        for v in (1, 2)
    )
    cause, match, *moves = corrected.json("diff", "1", "2")
    assert cause["change"] == "1 corrected score"
    assert "round 1" in match["subject"] and match["after"] in ("9-0", "0-9")
    assert {row["subject"]: (row["before"], row["after"]) for row in moves} == {
        team: (before[team], after[team]) for team in before if before[team] != after[team]
    }
    assert moves and "Ranks that moved" in corrected.run("diff").stdout


def test_a_rollback_adds_a_version_and_holds_the_bad_input(corrected, published, mirror):
    before = history(corrected)
    corrected.run("rollback", "1")
    assert corrected.version == 3 and corrected.content() == published.content()
    assert before.items() <= history(corrected).items()

    path = mirror.football_file(2024)
    path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n"))
    assert "a rollback undid" in corrected.refresh(mirror, "--recheck").stderr
    assert corrected.version == 3

    mirror.put_football(2024, football(2024)[: PLAYED + 3])
    assert "3 new matches." in corrected.refresh(mirror).stdout


def test_a_held_season_that_is_over_comes_back_by_a_correction_or_on_request(
    loaded, new_warehouse, mirror
):
    finished, count = (
        football(2024),
        "select count(*) from matches where competition = 'E0' and season = 2024",
    )
    mirror.put_football(2024, finished)
    mirror.put_football(2025, football(2025)[:3])
    loaded.refresh(mirror, "E0")
    loaded.run("rollback", "1")
    assert "2425/E0.csv still has what a rollback undid" in loaded.refresh(mirror, "E0").stderr
    assert loaded.value(count) == PLAYED

    other, bad = new_warehouse(like=loaded), finished[-1]
    other.refresh(mirror, "E0", "--release-held")
    loaded.write(
        "corrections.csv",
        f"competition,date,home_team,away_team,home_score,away_score,reason\nE0,{day_of(bad)},{bad['HomeTeam']},{bad['AwayTeam']},9,0,A slip",
    )
    loaded.refresh(mirror, "E0")
    assert other.value(count) == loaded.value(count) == 30


def test_a_rollback_holds_a_change_of_settings_and_can_itself_be_undone(loaded, published, mirror):
    loaded.configure(sections="[models.plain]\nhome_advantage = false")
    loaded.refresh(mirror)
    with_model = loaded.content()
    loaded.run("rollback", "1")
    loaded.refresh(mirror)
    assert loaded.version == 3 and loaded.content() == published.content()
    loaded.run("rollback", "2")
    assert "rollback" not in loaded.refresh(mirror).stderr
    assert loaded.version == 4 and loaded.content() == with_model


def test_the_database_is_rebuilt_from_parquet_with_its_history(corrected):
    corrected.run("rollback", "1")
    before = history(corrected), corrected.content()
    shutil.rmtree(corrected.root / "releases")
    assert "verify --rebuild" in corrected.run("verify", status=1).stderr
    corrected.run("verify", "--rebuild")
    assert (history(corrected), corrected.content()) == before


@pytest.mark.parametrize(
    "pattern", ["parquet/fits/**/*.parquet", "raw/**/*.gz", "releases/*", "versions/*"]
)
def test_verify_finds_one_changed_byte(loaded, pattern):
    assert all(row["checked"] and not row["faults"] for row in loaded.json("verify"))
    path = next(loaded.root.glob(pattern))
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.chmod(0o644)
    path.write_bytes(content)
    named = "trueladder.duckdb" if pattern == "releases/*" else path.name
    assert named in loaded.run("verify", status=1).stderr


@pytest.mark.parametrize("closes", ["checkpoint", "pragma disable_checkpoint_on_shutdown"])
def test_a_release_that_was_written_to_is_not_served_and_not_lost(
    loaded, published, mirror, closes
):
    loaded.database.chmod(0o644)
    with duckdb.connect(loaded.database) as db:
        db.execute(f"delete from matches; create table mine as select 7; {closes}")
    assert "was changed" in loaded.run("rank", "E0", status=1).stderr
    loaded.run("verify", status=1)
    said = loaded.refresh(mirror).stderr
    assert loaded.content() == published.content()
    (kept,) = loaded.root.glob("edited/*.duckdb")
    assert str(kept) in said and "edited" in loaded.run("status", status=1).stderr
    with duckdb.connect(kept, read_only=True) as db:
        assert db.sql("from mine").fetchall() == [(7,)]


def test_an_older_release_that_was_written_to_is_kept_when_its_turn_comes(corrected, monkeypatch):
    monkeypatch.setattr("trueladder.warehouse.store.release.RELEASES_KEPT", 1)
    older = min(corrected.root.glob("releases/*"))
    older.chmod(0o644)
    with duckdb.connect(older) as db:
        db.execute("create table mine as select 7")
    assert older.name in corrected.run("rollback", 1).stderr
    assert [path.name.partition("-")[2] for path in corrected.root.glob("edited/*")] == [older.name]


def test_a_release_that_was_only_touched_is_served_and_an_empty_one_is_not(loaded):
    release = loaded.database.resolve()
    release.chmod(0o644)
    release.touch()
    loaded.run("rank", "E0")
    release.write_bytes(b"")
    assert "verify --rebuild" in loaded.run("status", status=1).stderr
    shutil.rmtree(release.parent)
    loaded.database.unlink()
    duckdb.connect(loaded.database).close()
    assert "verify --rebuild" in loaded.run("rank", "E0", status=1).stderr


def test_one_competition_is_rolled_back_and_held_alone(loaded, new_warehouse, afl_ahead, mirror):
    mirror.put_football(2024, football(2024)[: PLAYED + 3])
    mirror.put_afl(2024, afl(2024, PLAYED + 3))
    loaded.refresh(mirror)
    assert "Held: AFL, E0." in new_warehouse(like=loaded).run("rollback", 1).stderr
    assert "Held: E0." in loaded.run("rollback", 1, "--competition", "epl").stderr
    assert (
        "N1 is in no version" in loaded.run("rollback", 1, "--competition", "N1", status=2).stderr
    )
    said = loaded.refresh(mirror).stderr
    assert "E0.csv still has what a rollback undid" in said and "AFL:" not in said
    assert loaded.version == 3 and loaded.content() == afl_ahead


def test_readers_that_share_a_release_keep_their_own_tables_and_version(loaded, mirror):
    with sharing(), Reader(Home(loaded.root)) as first:
        first.db.execute("create temp table scratch as select 1")
        with Reader(Home(loaded.root)) as second:
            assert "scratch" not in second.values("show tables")
        loaded.refresh(with_correction(mirror))
        with Reader(Home(loaded.root)) as third:
            assert (first.latest_version(), third.latest_version()) == (1, 2)


def test_a_copy_that_follows_links_goes_on_working(published, warehouse, mirror):
    shutil.copytree(published.root, warehouse.root)
    warehouse.run("verify")
    mirror.put_afl(2024, afl(2024, PLAYED + 1))
    warehouse.refresh(mirror)
    assert (published.version, warehouse.version) == (1, 2)


def test_an_upgrade_that_adds_a_column_keeps_old_versions(corrected, mirror, monkeypatch):
    from dataclasses import replace

    from trueladder.engine.layout import layout
    from trueladder.warehouse.tables import Column

    before, current = corrected.rows("from fits_at(1) order by all"), layout()
    fits = replace(
        current.tables["fits"],
        columns=(*current.tables["fits"].columns, Column("added", "double", "New.")),
    )
    upgraded = replace(current, tables=current.tables | {"fits": fits}, digest="0" * 16)
    monkeypatch.setattr("trueladder.engine.steps.run.layout", lambda: upgraded)
    corrected.refresh(mirror)
    assert corrected.version == 2
    assert corrected.rows("select * exclude (added) from fits_at(1) order by all") == before


@pytest.mark.parametrize("command", [["rank", "E0"], ["refresh"], ["verify"], ["rollback", "1"]])
def test_a_newer_format_is_refused(loaded, command):
    loaded.write("FORMAT", "2\n")
    assert "Upgrade trueladder" in loaded.run(*command, status=1).stderr


def test_lost_manifests_never_cost_the_database(loaded, mirror):
    shutil.rmtree(loaded.root / "versions")
    assert "Restore that folder" in loaded.refresh(mirror, status=1).stderr
    assert loaded.value("select count(*) from matches") == 2 * (30 + PLAYED)


def test_a_version_that_does_not_exist_is_an_error(published):
    with pytest.raises(duckdb.Error, match="They run from 1 to 1"):
        published.rows("from rankings_at(2)")


def test_an_edit_that_hides_its_time_is_found_in_a_release_that_this_folder_built(loaded, mirror):
    loaded.refresh(with_correction(mirror))
    before, release = loaded.content(), loaded.database.resolve()
    facts = release.stat()
    release.chmod(0o644)
    with release.open("r+b") as file:
        file.seek(facts.st_size // 2)
        file.write(b"edited")
    os.utime(release, ns=(facts.st_atime_ns, facts.st_mtime_ns))
    assert "was changed after it was published" in loaded.refresh(mirror).stderr
    assert loaded.content() == before


def test_damage_that_the_file_system_does_not_show_reaches_no_new_version(
    loaded, afl_ahead, mirror, monkeypatch
):
    monkeypatch.setattr("trueladder.warehouse.store.seals.is_edited", lambda *_: False)
    monkeypatch.setattr("trueladder.warehouse.edits.is_suspect", lambda _: False)
    release = loaded.database.resolve()
    release.chmod(0o644)
    headers = release.read_bytes()[: 3 * 4096]
    release.write_bytes(headers.ljust(release.stat().st_size, b"x"))
    mirror.put_afl(2024, afl(2024, PLAYED + 3))
    loaded.refresh(mirror)
    assert loaded.content() == afl_ahead


def test_a_release_that_is_untouched_is_not_read_for_its_checksum(
    second_version, mirror, monkeypatch
):
    monkeypatch.setattr("trueladder.warehouse.files.file_checksum", pytest.fail)
    assert "Nothing new" in second_version.refresh(with_correction(mirror)).stdout

"""One site for the tests that only read, and a browser to read it with."""

import csv
from itertools import permutations

import numpy as np
import pytest

from tests import chromium, thrift
from tests.made_up import Mirror, football
from tests.report.pages import ODD_COMPETITION, ODD_TEAMS
from tests.shared_data import MIRROR, SNAPSHOTS


@pytest.fixture(autouse=True)
def with_report():
    with thrift.with_report():
        yield


@pytest.fixture(scope="session")
def varied(new_warehouse, published, tmp_path_factory):
    """The usual leagues, thirty clubs, a first round, and an undated import with awkward names."""
    warehouse, folder = new_warehouse(like=published), tmp_path_factory.mktemp("varied")
    mirror = Mirror(folder / "mirror")
    clubs = [f"{town} {kind}" for town in ["Ash", "Birchington", "Cole", "Dunwich", "Elm", "Fordham"]
             for kind in ("Town", "Wanderers", "FC", "Athletic Club", "United")]  # fmt: skip
    mirror.put_football(2024, football(2024, "E1", clubs)[:150], "E1")
    mirror.put_football(2024, football(2024, "E2", clubs[:24])[:12], "E2")
    with thrift.few_simulations(), thrift.with_report():
        warehouse.refresh(mirror, "E1", "E2", "--seasons", "2024")
    scores = np.random.default_rng(1).integers(0, 5, (30, 2)).tolist()
    with (folder / "odd.csv").open("w", encoding="utf-8", newline="") as file:
        pairs = permutations(ODD_TEAMS, 2)
        rows = [[*pair, *score] for pair, score in zip(pairs, scores, strict=True)]
        csv.writer(file).writerows([["home", "away", "home_score", "away_score"], *rows])
    with thrift.with_report():
        warehouse.run("import", file.name, "--competition", ODD_COMPETITION, "--season", "2024")
    return warehouse


@pytest.fixture(scope="session")
def in_season(new_warehouse):
    """Real leagues: England in January 2026, MLS in May, a split Scottish season, an AFL one."""
    warehouse = new_warehouse()
    with thrift.few_simulations():
        warehouse.refresh(SNAPSHOTS / "2026-01-30", "E0", "--seasons", "2025")
    warehouse.configure(sections='USA = "2026"\nSC0 = "2021"\nAFL = "2017"')
    with thrift.with_report():
        warehouse.refresh(MIRROR, "USA", "SC0", "AFL")
    return warehouse


@pytest.fixture(scope="module")
def browser():
    with chromium.launched() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a page from disk. The test fails if it complains, or asks for anything but files."""
    faults, contexts = [], []

    def open_page(path, width=1100, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("requestfailed", faults.append)
        page.on("request", lambda asked: asked.url.startswith("file:") or faults.append(asked.url))
        page.goto(path.as_uri())
        page.wait_for_selector("body[aria-busy=false]")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []

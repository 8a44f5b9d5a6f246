"""The manual's commands, queries and links.

A `console` block shows commands with their output, in which `...` stands for any lines. Commands in
an `sh` block or a table show none, so theirs must pass its check in printed.py.
"""

import re
import shlex
from pathlib import Path

import pytest

from docs import make_tables
from tests import thrift
from tests.driving import run
from tests.orchestration.rig import BIN, Command
from tests.printed import CHECKS, Printed
from tests.shared_data import MIRROR, needs_shared
from trueladder.cli import trueladder

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WALK_THROUGH = ROOT / "docs/getting-started.md"
ONLY_PARSED = ("serve", "demo")  # the walk-through runs them


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    """The arguments of each command that is shown without output."""
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    lines += re.findall(r"\| `(trueladder [^`]*)` \|$", page.read_text(encoding="utf-8"), re.M)
    return [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith("trueladder ")
    ]


def transcript(page):
    """The words of each command that is shown with its output, and that output."""
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M)
    return [(shlex.split(line), shown) for line, shown in steps]


def agrees(shown, output):
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else re.escape(line) + r" *\n" for line in shown.splitlines()
    )
    return re.fullmatch(pattern, output) is not None


@pytest.mark.parametrize(
    ("shown", "verdict"),
    [("a\nb\nc", True), ("...\nb\n...", True), ("a\nc", False), ("...\nb", False), ("", False)],
)
def test_only_marked_lines_may_be_left_out(shown, verdict):
    assert agrees(shown, "a\nb\nc\n") == verdict


def test_the_tables_page_is_current():
    assert make_tables.PAGE.read_text(encoding="utf-8") == make_tables.page()


def test_the_tables_page_has_every_column():
    page = make_tables.page()
    sections = {text.partition("\n")[0]: text for text in page.split("\n## ")}
    for table in make_tables.published():
        for column in table.published_columns:
            assert f"`{column.name}`" in sections[table.name]
            assert page.count(f"`{column.name}` ({column.data_type}): {column.description}\n") == 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_says_what_the_product_does_and_not_what_was_hoped(page):
    goals = r"(?<!shots on )(?<!default\.)\b(?:targets?|aims?|aimed|misses)\b"
    assert re.findall(goals, page.read_text(encoding="utf-8"), re.I) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings
            ]


@thrift.with_report()
def test_the_walk_through_shows_what_is_printed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    *steps, (last, shown_by_serve) = transcript(WALK_THROUGH)
    for (program, *arguments), shown in steps:
        if program == "export":
            monkeypatch.setenv(*arguments[0].split("="))
        else:
            output = run(*arguments).stdout
            assert agrees(shown, output), output

    monkeypatch.delenv("TRUELADDER_HOME")
    serve = Command([BIN / last[0], *last[1:], "--port", 0], tmp_path)
    try:
        serve.line("Press Ctrl-C")
        output = serve.output
    finally:
        serve.stop()
    port_or_day = re.compile(r":\d{4,5}\b|(Tues|Fri)day \S+")
    assert agrees(port_or_day.sub("", shown_by_serve), port_or_day.sub("", output)), output


@needs_shared
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if transcript(page) and page != WALK_THROUGH],
    ids=lambda page: page.name,
)
def test_other_pages_show_what_is_printed(page, real, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for (_, *arguments), shown in transcript(page):
        if arguments[-2:-1] == [">"]:
            Path(arguments[-1]).write_text(real.run(*arguments[:-2]).stdout)
        else:
            output = real.run(*arguments).stdout
            assert agrees(shown, output), output


@needs_shared
@pytest.mark.parametrize(
    "page", [page for page in PAGES if commands(page)], ids=lambda page: page.name
)
@thrift.few_simulations()
def test_the_commands_print_what_is_true(page, new_warehouse, real, tmp_path, monkeypatch):
    warehouse = new_warehouse(like=real)
    monkeypatch.chdir(tmp_path)
    Path("results.csv").write_text("Winner,Loser\nAna,Bo\nBo,Cy\n")
    Path("club.csv").write_text(blocks(ROOT / "docs/your-own-results.md", "csv")[0])
    for name, *arguments in commands(page):
        asked = trueladder.get_command(None, name).make_context(name, [*arguments]).params
        if name not in ONLY_PARSED:
            mirror = ["--mirror", MIRROR] * (name == "refresh")
            # The copies of the sources' files are old, so they are stale.
            result = warehouse.run(name, *arguments, *mirror, status=int(name == "status"))
            CHECKS[name](Printed(result.stdout, asked, warehouse))


@needs_shared
def test_the_queries_fill_every_column(real, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").symlink_to(real.root)
    queries = [query for page in PAGES for query in blocks(page, "sql")]
    assert queries
    for query in queries:
        rows = real.rows(query)
        assert rows and None not in rows[0], query
    for program in blocks(ROOT / "docs/cookbook.md", "python"):
        exec(program, {})
        assert "Arsenal" in capsys.readouterr().out


def test_the_settings_examples_are_accepted(tmp_path):
    from trueladder.engine.steps import plan
    from trueladder.warehouse.home import Home
    from trueladder.warehouse.store.inputs import ALIASES, CORRECTIONS, MODELS

    home, page = Home(tmp_path), ROOT / "docs/settings.md"
    home.settings.write_text("".join(blocks(page, "toml")))
    for path, text in zip((home.aliases, home.corrections), blocks(page, "csv"), strict=True):
        path.write_text(text)
    shaping = plan.refresh(home).shaping
    assert [len(shaping[name]) for name in (MODELS, ALIASES, CORRECTIONS)] == [1, 2, 2]

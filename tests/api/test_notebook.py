"""The manual's Python, in a real Jupyter kernel, with Prefect and no server of the user's."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from jupyter_client.manager import start_new_kernel

from tests.made_up import CLUBS, Mirror, football
from tests.test_docs import blocks

ROOT = Path(__file__).parents[2]
SURROUNDINGS = """
import asyncio, logging, os, signal, sys
def surroundings():
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    return dict(os.environ), handlers, [*logging.root.handlers], logging.root.level
asyncio.get_running_loop()
before = surroundings()
"""


@pytest.fixture
def cell(tmp_path, published):
    """Runs code in a folder whose warehouse reads made-up results. Gives what it displayed."""
    mirror = Mirror(tmp_path / "mirror").with_usual_leagues()
    mirror.put_football(2024, football(2024, clubs=("Arsenal", "Chelsea", *CLUBS[:4]))[:18])
    shutil.copytree(
        published.root / "report", tmp_path / "data/report"
    )  # its library is slow to make
    (tmp_path / "data/trueladder.toml").write_text(f'mirror = "{mirror}"')
    (tmp_path / "models.py").write_text("raise SystemExit('the wrong module')")
    variables = os.environ | {"IPYTHONDIR": str(tmp_path / "ipython")}
    variables["PATH"] = f"{Path(sys.executable).parent}:{variables['PATH']}"
    kernel, client = start_new_kernel(cwd=tmp_path, env=variables)

    def run(code):
        shown = {}

        def keep(message):
            shown.update(message["content"].get("data", {}))

        reply = client.execute_interactive(code, output_hook=keep, timeout=120)["content"]
        assert reply["status"] == "ok", reply["evalue"]
        return shown

    yield run
    client.stop_channels()
    kernel.shutdown_kernel(now=True)


def test_the_manuals_python_runs_and_leaves_the_kernel_as_it_was(cell):
    cell(SURROUNDINGS)
    fit, chances, refreshed, ranking, leaders, chart = map(
        cell, blocks(ROOT / "docs/python.md", "python")
    )
    assert "Home advantage" in fit["text/html"] and "Cedar" in fit["text/plain"]
    assert "p_draw" in chances["text/html"] and "published" in refreshed["text/html"]
    assert CLUBS[5] in ranking["text/html"] and "AFL" in leaders["text/html"]
    assert chart["image/png"].startswith("iVBOR")

    (readme,) = blocks(ROOT / "README.md", "python")
    assert ".refresh(" in readme and "Chelsea" in cell(readme)["text/html"]
    assert cell("surroundings() == before and 'prefect' not in sys.modules")["text/plain"] == "True"

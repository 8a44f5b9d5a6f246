"""A real browser, without the parts of its window that no test sees."""

import re
import shutil
from contextlib import contextmanager

import pytest

# The toolbar is itself made of web pages, which cost as much to draw as one of ours.
TOOLBAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton"


@contextmanager
def launched():
    if not (path := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Only the last such switch counts, and Playwright's own keeps the browser off the network.
        with playwright.chromium.launch(executable_path=path) as plain:
            line = plain.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
        disabled = re.search(r"--disable-features=\S+", line)[0]
        switches = ["--disable-gpu", f"{disabled},{TOOLBAR}"]
        with playwright.chromium.launch(executable_path=path, args=switches) as browser:
            yield browser

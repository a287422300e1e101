"""A real browser, and a player in it."""

import os
import shutil

import pytest
from playing import SCREENS, Player
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def player_on(browser, tmp_path):
    """Makes a player on some screen. Their page may raise no error, and ask for no other file."""
    contexts, faults = [], []

    def make(screen, **settings):
        contexts.append(browser.new_context(**{**SCREENS[screen], **settings}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
        return Player(page, screen, tmp_path)

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(params=SCREENS)
def player(request, player_on):
    return player_on(request.param)

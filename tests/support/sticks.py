"""Sticks, the example plugin, as pip installs it."""

import shutil
import subprocess
import sys

import pytest

from tests.support.typed import usual_content
from voice_game.app.plugins import load_content
from voice_game.settings.schema import Settings
from voice_game.storage.paths import shipped


class Installed:
    """A folder on the path, with a copy of Sticks that a test may change."""

    def __init__(self, site):
        self.site = site
        self.package = site / "sticks"

    def edit(self, file, old, new):
        text = (self.package / file).read_text()
        assert old in text
        (self.package / file).write_text(text.replace(old, new))

    def append(self, file, text):
        with (self.package / file).open("a") as stream:
            stream.write(text)

    def line_of(self, text):
        lines = (self.package / "__init__.py").read_text().splitlines()
        return next(number for number, line in enumerate(lines, 1) if text in line)

    def load(self, **settings):
        """As a new process would."""
        sys.modules.pop("sticks", None)
        return load_content(Settings(**settings))


@pytest.fixture(scope="session")
def _installed_by_pip(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "--quiet"]
    example = shipped("docs") / "examples" / "sticks"
    command = [sys.executable, "-m", "pip", "install", *offline, "--target", site, example]
    subprocess.run(command, check=True)
    return site


@pytest.fixture
def sticks(_installed_by_pip, tmp_path_factory, monkeypatch):
    usual_content()  # It is cached, and must not be made while the plugin is installed.
    site = shutil.copytree(_installed_by_pip, tmp_path_factory.mktemp("plugin") / "site")
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setenv("VOICE_GAME_PLUGINS", "sticks")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield Installed(site)
    sys.modules.pop("sticks", None)

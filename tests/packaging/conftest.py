import subprocess

import pytest

from voice_game.storage.paths import clone


@pytest.fixture(scope="package")
def repository(tmp_path_factory):
    """A git repository of the working tree, with its uncommitted changes and nothing ignored."""
    folder = tmp_path_factory.mktemp("repository")
    author = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in (
        ["init", "--quiet"],
        ["--work-tree", clone(), "add", "--all"],
        [*author, "commit", "--quiet", "--message", "Copy"],
        ["restore", "."],
    ):
        subprocess.run(["git", *command], cwd=folder, check=True)
    return folder

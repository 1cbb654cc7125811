import os
import resource

import pytest

from voice_game.storage.atomic import write_atomically


def test_it_makes_the_folder_and_leaves_only_the_file(tmp_path):
    path = tmp_path / "new" / "save"
    write_atomically(path, b"first")
    write_atomically(path, b"second")
    assert path.read_bytes() == b"second"
    assert list(path.parent.iterdir()) == [path]


def test_a_write_that_runs_out_of_room_keeps_the_old_file(tmp_path):
    path = tmp_path / "save"
    path.write_bytes(b"old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            write_atomically(path, bytes(2_000_000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_drafts_from_a_power_cut_go_but_another_process_keeps_its_own(tmp_path):
    abandoned, in_use = tmp_path / ".old.partial", tmp_path / ".new.partial"
    abandoned.touch()
    in_use.touch()
    os.utime(abandoned, (0, 0))
    write_atomically(tmp_path / "save", b"")
    assert (abandoned.exists(), in_use.exists()) == (False, True)

"""Kills the real `play --text --json` at random moments, and resumes it."""

import json
import subprocess
import sys
from pathlib import Path

KILLS = 200


def test_no_announced_move_is_lost():
    rig = Path(__file__).with_name("kill_rig.py")
    run = subprocess.run([sys.executable, rig, str(KILLS)], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    result = json.loads(run.stdout)
    assert result["lost"] == []
    assert result["kills"] == KILLS
    assert result["killed_in_mid_move"] > KILLS / 2
    assert "damaged" not in run.stderr

import subprocess
import sys


def test_whole_games_are_played_by_ear_in_a_namespace_with_no_network():
    """Its only interface is a loopback that is down, so not even this machine can be reached."""
    command = ["unshare", "--map-root-user", "--net", sys.executable, "-m", "voice_game", "demo"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count(" was won by ") == 2

"""Hearing is judged by a rate over every voice, and never in a few chosen ones."""

from voice_game.simulation.voices import VOICES


def assert_rate(least, holds, *cases):
    """`holds` is given a voice and one of the cases, which are tuples."""
    trials = [(voice, *case) for case in cases or [()] for voice in VOICES]
    misses = [trial for trial in trials if not holds(*trial)]
    assert 1 - len(misses) / len(trials) >= least, f"{len(misses)} of {len(trials)}: {misses}"

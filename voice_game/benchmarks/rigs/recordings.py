"""The recordings that may be used for choosing between two designs."""

from pathlib import Path

from voice_game.benchmarks.hearing.corpus import Recording, read_manifest


def free_to_use(manifest: Path) -> list[Recording]:
    """Those of the speakers who are not kept back for scoring the hearing."""
    return [recording for recording in read_manifest(manifest) if not recording.held_out]

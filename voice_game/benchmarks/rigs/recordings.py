"""The recordings that may be used for choosing between two designs."""

from pathlib import Path

from voice_game.benchmarks.hearing.corpus import Part, Recording, read_manifest


def free_to_use(manifest: Path) -> list[Recording]:
    """Those of the speakers who are not kept back for scoring the hearing."""
    return [each for each in read_manifest(manifest) if each.part is not Part.HELD_OUT]

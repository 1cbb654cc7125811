"""Fits what is in voice_game/hearing/fitted. Needs the `fit-hearing` extra and a Vosk model.

python -m tools.fit_hearing network MANIFEST...      about 45 minutes on one core
python -m tools.fit_hearing confidence MANIFEST...   after any change to what is heard

docs/hearing.md gives the method and the manifest's columns.
"""

import argparse
import importlib
from pathlib import Path

from voice_game.benchmarks.hearing.corpus import Part, read_manifest

if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=(Part.NETWORK.value, Part.CONFIDENCE.value))
    parser.add_argument("manifests", nargs="+", type=Path)
    arguments = parser.parse_args()
    recordings = [each for path in arguments.manifests for each in read_manifest(path)]
    mine = [each for each in recordings if each.part is Part(arguments.what)]
    importlib.import_module(f"tools.fit_hearing.{arguments.what}").fit(mine)

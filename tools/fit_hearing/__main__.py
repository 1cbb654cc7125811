"""Fits what is in voice_game/hearing/fitted. Needs the `fit-hearing` extra and a Vosk model.

python -m tools.fit_hearing network MANIFEST...      about 45 minutes on one core
python -m tools.fit_hearing confidence MANIFEST...   after any change to what is heard
python -m tools.fit_hearing learnt MANIFEST... --repeats MANIFEST   after either of those

docs/hearing.md gives the method and the manifest's columns.
"""

import argparse
import importlib
from pathlib import Path

from voice_game.benchmarks.hearing.corpus import Part, read_manifest, split_repeats

if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=("network", "confidence", "learnt"))
    parser.add_argument("manifests", nargs="+", type=Path)
    parser.add_argument("--repeats", type=Path, help="a few speakers who say words many times")
    arguments = parser.parse_args()
    if (arguments.what == "learnt") != bool(arguments.repeats):
        parser.error("learnt needs --repeats, and the others take none")
    part = Part.NETWORK if arguments.what == "network" else Part.CONFIDENCE
    recordings = [each for path in arguments.manifests for each in read_manifest(path)]
    mine = [each for each in recordings if each.part is part]
    repeats = [split_repeats(read_manifest(arguments.repeats))[0]] if arguments.repeats else []
    importlib.import_module(f"tools.fit_hearing.{arguments.what}").fit(mine, *repeats)

"""Part of ./run: after an interrupted install, make pip install half-written packages again.

pip takes a package as installed once its metadata folder exists, whatever became of its files.
"""

import csv
import shutil
import sysconfig
from pathlib import Path


def is_whole(metadata: Path) -> bool:
    try:
        rows = list(csv.reader((metadata / "RECORD").read_text("utf-8").splitlines()))
        sizes = {metadata.parent / name: int(size) for name, _, size in rows if size}
        return bool(sizes) and all(path.stat().st_size == size for path, size in sizes.items())
    except (OSError, ValueError, csv.Error):
        return False


def forget_broken_packages(site_packages: Path) -> None:
    for metadata in site_packages.glob("*.dist-info"):
        if not is_whole(metadata):
            shutil.rmtree(metadata)


if __name__ == "__main__":
    forget_broken_packages(Path(sysconfig.get_path("purelib")))

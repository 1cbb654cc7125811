"""Which words are taught, and in what order."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from voice_game.core.game import Pieces
from voice_game.language.words import Words, split_words

_LONGEST_ROUND = 8
_LATEST_START = 3  # Words that may come before an introduction: "no, no, my name is ...".


@dataclass(frozen=True)
class Syllabus:
    plan: tuple[tuple[str, ...], ...] = ()
    introductions: tuple[Words, ...] = ()
    vague_introductions: tuple[Words, ...] = ()

    @classmethod
    def read(cls, path: Path) -> "Syllabus":
        tree = yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        clear, vague = (tuple(map(split_words, tree[key])) for key in ("introductions", "vague"))
        return cls(tuple(map(tuple, tree["rounds"])), clear, vague)

    def rounds(self, pieces: Pieces) -> Iterator[tuple[str, ...]]:
        for entries in self.plan:
            words = tuple(plain(each) for entry in entries for each in _spelt_out(entry, pieces))
            for start in range(0, len(words), _LONGEST_ROUND):
                yield words[start : start + _LONGEST_ROUND]

    def name_in(self, text: str, names: Collection[str]) -> Words | None:
        """Whatever follows an introduction, if the text has one."""
        words = split_words(text)
        for start in range(_LATEST_START + 1):
            for opening in self.introductions:
                if words[start : (end := start + len(opening))] == opening:
                    return words[end:]
        is_known = words[:-1] in self.vague_introductions and words[-1].title() in names
        return words[-1:] if is_known else None


def plain(text: str) -> str:
    """The words under which a voice keeps its examples."""
    return " ".join(split_words(text))


def _spelt_out(entry: str, pieces: Pieces) -> list[str]:
    return [each.name for each in pieces.get(entry[1:-1], ())] if entry[0] == "{" else [entry]

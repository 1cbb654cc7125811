import pytest

from voice_game.benchmarks import free_speech
from voice_game.core.errors import UserError

ROWS = [
    "moment\tkind\tsays\twanted",
    "dogs\tanswer\tpoodle cause it's fluffy\t=poodle",
    "dogs\tanswer\tpoodle\t=spotted dog",
    "card\tanswer\tthe one that roars\t=lion",
    "card\tanswer\txyzzy\t=lion",
    "dogs\tquestion\twhat's a husky\twhat_is:husky",
    "dogs\tquestion\twhat's a husky\twhat_is:poodle",
    "asleep\tquestion\twhat's a husky\twhat_is:husky",
    "step\tbreak\tI need a wee\tpause",
    "step\taside\tzebra\taside",
    "step\taside\tmummy where are my shoes\taside",
]


def test_each_figure_counts_what_it_says(tmp_path):
    (path := tmp_path / "mine.tsv").write_text("\n".join(ROWS))
    values = {figure.name: figure.value for figure in free_speech.run(False, path)}
    assert list(values.values())[:9] == [25, 50, 1, 50, 100, 100, 0, 1, 50], values
    assert 0 < values["Utterances that are in no example"] < len(ROWS) - 1


def test_a_bad_row_is_named(tmp_path):
    (path := tmp_path / "mine.tsv").write_text("\n".join([*ROWS[:3], "kitchen\tanswer\thi\t=1"]))
    with pytest.raises(UserError, match=r"mine.tsv:4"):
        free_speech.run(False, path)

"""A family's own set, in play."""

import json
import re

import pytest

from tests.games import referee
from voice_game.app.plugins import check_vocabulary
from voice_game.benchmarks.games.kinds import BASIC, RACE, SUPER_WOOF, Playroom
from voice_game.core.errors import UserError
from voice_game.hearing.recognisers import open_recogniser
from voice_game.settings.schema import Settings

OUR_SET = """\
animals: [ant, bear, camel, dolphin, eagle, fox, gorilla, hamster, iguana, jellyfish, koala, llama,
  mouse, newt, otter, parrot, polar bear, raccoon, sheep, turtle, unicorn, vulture, walrus, yak]
colours: gold, silver, orange, brown, black, white
dogs:
  - name: sausage dog
    short: sausage
    also: wiener
  - beagle
  - collie
  - saint bernard
bones: sticky, smelly, tiny, bumpy, shiny
"""


def room_with(text, folder):
    (folder / "set.yaml").write_text(text)
    return Playroom(Settings(set=str(folder / "set.yaml")))


@pytest.fixture(scope="module")
def own_room(tmp_path_factory):
    return room_with(OUR_SET, tmp_path_factory.mktemp("set"))


@pytest.mark.parametrize(
    ("kind", "own"), [(RACE, "polar bear"), (BASIC, "saint bernard"), (SUPER_WOOF, "bumpy")]
)
def test_a_game_is_played_to_its_end_with_none_of_the_usual_names(room, own_room, kind, own):
    sitting = own_room.play(kind, 1, lost={"Leo": 0.5})
    everything = json.dumps(sitting.events)
    replaced = (p.name for k in ("animals", "dogs", "bones") for p in room.content.pieces[k])
    assert sitting.ending
    assert own in everything
    assert [name for name in replaced if re.search(rf"\b{name}\b", everything)] == []


def test_own_animals_make_valid_cards(own_room):
    referee.check_cadomino(own_room.play(RACE, 2).events)


def test_a_dog_answers_to_each_of_its_names(own_room):
    sitting = own_room.seat(BASIC, 1)
    for name in ("sausage dog", "sausage", "wiener"):
        assert sitting.hear(f"play {name}").slots == {"dog": "sausage dog"}


def test_a_word_that_the_recogniser_lacks_is_refused(own_room, vosk_model, tmp_path):
    recogniser = open_recogniser(vosk_model)
    check_vocabulary(own_room.content, recogniser.knows)
    odd = room_with(OUR_SET.replace("beagle", "snorfblat"), tmp_path).content
    with pytest.raises(UserError, match=r"snorfblat.*dogs"):
        check_vocabulary(odd, recogniser.knows)

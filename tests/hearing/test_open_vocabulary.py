"""When the open vocabulary's decoder is made afresh. It is large, and slow until it is used."""

import weakref

import pytest

from tests.support.typed import usual_content
from voice_game.hearing.open_vocabulary import OpenVocabulary, Sentences


class Decoder:
    pass


class Recogniser:
    def __init__(self):
        self._alive = weakref.WeakSet()
        self.others_alive = []  # As each decoder was built.

    def knows(self, text):
        return True

    def decoder(self, phrases):
        self.others_alive.append(len(self._alive))
        self._alive.add(decoder := Decoder())
        return decoder


@pytest.fixture
def fake():
    return Recogniser()


@pytest.fixture
def vocabulary(fake):
    return OpenVocabulary(usual_content().grammar, fake, Sentences(["my turn"], [], [], []))


def test_one_decoder_is_gone_before_the_next_is_built(vocabulary, fake, at):
    for moment in ("cadomino", "doggone", "cadomino"):
        vocabulary.use(at(moment))
    assert fake.others_alive == [0, 0, 0]


def test_each_decoder_has_five_hundred_uses_of_its_own(vocabulary, fake, at):
    for moment in ["cadomino"] * 30 + ["doggone"] * 500:
        vocabulary.use(at(moment))
    assert len(fake.others_alive) == 2
    vocabulary.use(at("doggone"))
    assert len(fake.others_alive) == 3

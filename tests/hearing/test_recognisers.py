"""Vosk, its stand-in, and the words that they are given."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support.typed import usual_content
from voice_game.app.plugins import check_vocabulary
from voice_game.core.errors import UserError
from voice_game.core.events import Understood
from voice_game.core.game import Piece
from voice_game.core.turn import Entry, IntentFilter, SlotList
from voice_game.hearing.listener import Listener, hear_recording
from voice_game.hearing.recognisers import open_recogniser
from voice_game.hearing.recognisers.vosk_folder import adapted
from voice_game.language.cover import cover
from voice_game.language.grammar import Grammar
from voice_game.language.vocabulary import check_grammar_words, check_piece_words
from voice_game.simulation.talkers import speak


@pytest.fixture(scope="module")
def stand_in():
    return open_recogniser(None)


def grammar_of(folder, template):
    path = folder / "grammar.yaml"
    path.write_text(f'intents:\n  jump:\n    data:\n      - sentences: ["{template}"]\n')
    return Grammar([path], folder / "no weights")


def test_both_recognisers_know_every_word_of_the_games(recogniser, stand_in):
    assert (recogniser.stand_in, stand_in.stand_in) == (False, True)
    for either in (recogniser, stand_in):
        check_vocabulary(usual_content(), either.knows)


def test_vosk_knows_every_decoy(recogniser):
    assert [w for w in usual_content().grammar.language().decoys if not recogniser.knows(w)] == []


def test_an_unknown_word_is_named_with_its_place(recogniser, tmp_path):
    with pytest.raises(UserError, match=r"'flibbertigump'.*intent jump"):
        check_grammar_words(grammar_of(tmp_path, "go [flibbertigump]").shared[0], recogniser.knows)
    pieces = {"dogs": (Piece("poodle", also=("snorgle dog",)),)}
    with pytest.raises(UserError, match=r"'snorgle'.*dogs"):
        check_piece_words(pieces, recogniser.knows)


@pytest.mark.parametrize("text", ["", "#0", "7", "\0", "\ud800", "李"])
def test_what_is_no_word_is_not_known(recogniser, stand_in, text):
    assert not recogniser.knows(text)
    assert not stand_in.knows(text)


def test_a_name_that_cannot_be_heard_does_not_spoil_the_rest(listener, at):
    names = SlotList("player", (Entry("Zxqy", ("Zxqy",)), Entry('"]', ('"]',))))
    intent_filter = replace(at("cadomino"), lists=(*at("cadomino").lists, names))
    [(_, heard)] = hear_recording(listener, intent_filter, speak("Found it, deer", "man"))
    assert heard.slots == {"animal": "deer"}


def test_listening_for_nothing_hears_no_command(listener):
    events = hear_recording(listener, IntentFilter(frozenset()), speak("Yes", "man"))
    assert not any(isinstance(heard, Understood) for _, heard in events)


def test_a_folder_that_is_no_small_model_is_refused(tmp_path):
    with pytest.raises(UserError, match="is not a Vosk model"):
        open_recogniser(tmp_path)
    (tmp_path / "graph").mkdir()
    (tmp_path / "graph" / "HCLG.fst").touch()
    with pytest.raises(UserError, match="large model"):
        open_recogniser(tmp_path)


def test_the_cover_has_every_word_pair_in_far_fewer_phrases(tmp_path):
    grammar = grammar_of(tmp_path, "(a|b|c) [very] (d|e|f) then (g|h|i)")
    book = grammar.parser(IntentFilter(frozenset({"jump"})))
    phrases = cover(book.starts["jump"], book.lists)
    pairs = {pair for phrase in phrases for pair in pairwise(phrase)}
    assert len(pairs) == 9 + 3 + 3 + 3 + 3
    assert len(phrases) < 54 / 2
    assert all(book.parse(" ".join(phrase)) for phrase in phrases)


@pytest.mark.parametrize("voice", ["slt", "rms", "woman"])
@pytest.mark.parametrize(
    ("moment", "text", "slots"),
    [
        ("cadomino", "Found it, deer!", {"animal": "deer"}),
        ("doggone", "Play spotted dog and poodle", {"dog": "spotted dog", "other": "poodle"}),
        ("player-count", "Two", {"number": 2}),
        ("cadomino", "The deer is with the crab", None),
    ],
)
def test_the_stand_in_can_play(stand_in, at, voice, moment, text, slots):
    listener = Listener(usual_content().grammar, stand_in)
    events = hear_recording(listener, at(moment), speak(text, voice))
    assert [heard.slots for _, heard in events if isinstance(heard, Understood)] == (
        [slots] if slots else []
    )


def test_the_models_own_language_model_is_left_out_of_memory(vosk_model):
    with adapted(vosk_model) as ours:
        sizes = [(folder / "graph/Gr.fst").stat().st_size for folder in (ours, vosk_model)]
    assert sizes[0] < sizes[1] / 5


@pytest.mark.parametrize("contents", [b"", b"some other kind of file"])
def test_one_of_an_unknown_shape_is_left_as_it_is(tmp_path, contents):
    for name in ("conf", "graph"):
        (tmp_path / name).mkdir()
    (tmp_path / "graph/Gr.fst").write_bytes(contents)
    with adapted(tmp_path) as ours:
        assert (ours / "graph/Gr.fst").read_bytes() == contents

"""Whole cards and games, typed by a child who is right or wrong on purpose."""

from tests.support.typed import Typed
from voice_game.settings.schema import Settings
from voice_game.storage.saves import NoSaves


def by_voice(game="presents", *players, saves=None, settings=(), **flags):
    """Each player is the settings' own mapping. By default it is Mia, who is five."""
    family = Settings(players=players or [{"name": "Mia", "age": 5}], **dict(settings))
    talk = Typed(settings=family, saves=saves, **flags)
    if talk.state.endswith("offer-game"):
        talk.say("no")
    talk.say("yes")
    if talk.state.endswith("which-game"):
        talk.say(game)
    for _ in talk.dialogue.scene.match.learners:
        talk.say("skip the practice")
    return talk


def next_day(talk):
    return NoSaves(talk.saves.snapshot)


def card_of(talk):
    return talk.dialogue.scene.match.position.current


def win_card(talk):
    return talk.say(talk.right_answer())


def lose_card(talk):
    read = {animal for domino in card_of(talk).reading for animal in domino}
    return talk.say(f"found it {min({*talk.table['animals']} - read)}")


def finish(talk):
    """As well as she can. Gives the last reply."""
    for _ in range(99):
        said = talk.say(talk.right_answer() or talk.choices[0])
        if talk.state.endswith("play-again"):
            return said
    raise AssertionError(f"the game is stuck at {talk.state}")

"""Text as open-vocabulary recognisers write it. Typed play and satellites read it alike."""

import functools

import pytest

from tests.support.typed import Typed

TWO = ["Mia", "Leo"]
MOMENTS = {
    "count": ({}, []),
    "name": ({}, ["two"]),
    "age": ({}, ["one", "rocket"]),
    "menu": ({"names": TWO}, []),
    "yes-no": ({"game": "cadomino", "names": TWO}, ["new game"]),
    "race": ({"game": "cadomino", "names": TWO}, []),
    "dogs": ({"game": "doggone", "names": TWO}, []),
    "bones": ({"game": "super-woof", "names": TWO}, []),
}

# (moment, our own words): what is written for them.
SURE = {
    ("race", "found it deer"): [
        *("Found it, dear!", "Found it! It's the deer.", "Found it… deer", "Sound it, dear."),
        *("Founded deer", "Found it, dear. Thank you.", "[BLANK_AUDIO] (laughs) Found it, deer."),
    ],
    ("race", "found it caterpillar"): ["Found it, cater-pillar.", "Yay! Found it, caterpillars!"],
    ("race", "found it rabbit"): ["Found it, bunny."],
    ("dogs", "play spotted dog"): ["Play Dalmatian.", "Play Dalmation", "I wanna play spotty."],
    ("dogs", "play bulldog"): ["Play Bull Dog.", "Playable Dog", "Let's play bulldog!"],
    ("dogs", "play doghouse"): ["Play Dog House", "Play dog-house."],
    ("bones", "play squeaky"): ["Place, squeaky.", "Play a squeaky"],
    ("count", "two"): ["2", "2.", "Too.", "2 players", "It's 2.", "We have 2 kids."],
    ("age", "five"): ["5", "I'm 5 1/2", "5½", "I'm a 5-year-old.", "I am 5 and a half."],
    ("name", "trumpet"): ["Trumpets!", "I wanna be Trumpet."],
    ("menu", "cadomino"): ["Let's play cat domino", "Cat Domino's", "Find the presence."],
    ("menu", "doggone"): ["dog gone", "Dog-gone!", "Doggone it", "Let's play Dogon."],
    ("menu", "super woof"): ["Super Wolf", "Superwoof."],
    ("yes-no", "yes"): ["Uh-huh.", "Mm-hmm.", "O.K.", "Alright.", "Yes. Thank you."],
    ("yes-no", "no"): ["Uh-uh.", "No, no, no!", "No way.", "No, thank you."],
}
NEAR = {
    ("race", "found it crab"): ["Found it, grab."],
    ("race", "found it caterpillar"): ["Found it, catapilor.", "Found it, Cadypillar."],
    ("race", "found it chicken"): ["Found it, check in."],
    ("race", "mia found it deer"): ["Mea found it, deer."],
    ("dogs", "play spotted dog"): ["Played Almation"],
    ("dogs", "play husky with bulldog"): ["Play Husky with Bill Dog"],
    ("name", "rocket"): ["Rock it!", "Rockett"],
    ("name", "trumpet"): ["Trump it."],
    ("name", "whistle"): ["Wistle"],
    ("name", "bubbles"): ["Bubble"],
    ("name", "jingle"): ["Gingle"],
}


@functools.cache
def at(moment):
    flags, before = MOMENTS[moment]
    game = Typed(**flags)
    for text in before:
        game.say(text)
    return game


def cases(table, sure):
    return [(*key, text, sure) for key, texts in table.items() for text in texts]


@pytest.mark.parametrize(("moment", "ours", "text", "sure"), cases(SURE, True) + cases(NEAR, False))
def test_it_means_what_our_own_words_do(moment, ours, text, sure):
    meant, heard = at(moment).meaning(ours), at(moment).meaning(text)
    assert meant.intent
    assert (heard.slots, heard.sure) == (meant.slots, sure)
    assert heard.intent == meant.intent


@pytest.mark.parametrize("moment", MOMENTS)
def test_other_talk_is_not_bent_into_a_command(moment):
    talk = (
        *("Thank you.", "Thanks for watching!", "[Music]", "you", "So", "Turn on the lights."),
        *("Found it, cat.", "Found it, unicorn.", "Found it, not caterpillar.", "Play Labrador."),
    )
    harmless = (None, "thanks", "cannot_do", "chat", "others", "found")
    acted_on = [heard for heard in map(at(moment).meaning, talk) if heard.sure]
    assert [heard for heard in acted_on if heard.slots or heard.intent not in harmless] == []


def test_no_spelling_turns_one_piece_into_another():
    for moment, opening, slot in (
        ("race", "Found it,", "animal"),
        ("dogs", "Play", "dog"),
        ("bones", "Play", "dog"),
    ):
        (pieces,) = (each for each in at(moment).dialogue.intent_filter.lists if each.name == slot)
        for entry in pieces.entries:
            for form in entry.forms:
                heard = at(moment).meaning(f"{opening} {form.title()}!")
                assert (heard.slots, heard.sure) == ({slot: entry.value}, True)


def test_a_near_name_is_asked_about_before_it_can_cost_a_card():
    game = Typed(game="cadomino", names=["Mia"], computers=0)
    assert "Did you say" in game.say("Found it, grab.")
    assert game.table["change"] == "card"
    assert game.say("Yes.").startswith("Crab!")

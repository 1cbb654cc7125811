"""What a child asks, says and needs, in her own words, and what she hears back."""

import re

import pytest

from tests.games.positions import after_setup
from tests.support.typed import Typed, usual_content
from voice_game.app.plugins import load_content
from voice_game.core.players import Level
from voice_game.core.turn import ONLY_WORDS, Cue
from voice_game.dialogue.content import COMPUTERS
from voice_game.dialogue.seating import NICKNAMES
from voice_game.settings.schema import Settings
from voice_game.storage.saves import NoSaves

PAIRS = "Zebra and owl. Ladybug and elephant. Who's with the owl?"
WINNING_CALLS = [f"found it {animal}" for animal in ("lion", "chicken", "crab", "penguin")]


def after(talk, *lines):
    for line in lines:
        talk.say(line)
    return talk


def step(**flags):
    return Typed(game="cadomino", names=["Mia"], level=Level.EASY, **flags)


def dogs(**flags):
    return Typed(game="doggone", names=["Mia"], level=Level.EASY, seed=4, **flags)


def won(**flags):
    return after(
        Typed(game="cadomino", names=["Mia"], computers=0, seed=3, **flags), *WINNING_CALLS
    )


def cues(talk):
    return [part for turn in talk.turns for part in turn.speech if isinstance(part, Cue)]


@pytest.mark.parametrize("speaker", [{}, {"can": ONLY_WORDS}])
@pytest.mark.parametrize(
    "text",
    [
        "you're too fast",
        "I can't hear you",
        "I don't know",
        "what's a ladybug",
        "I love you",
        "help",
    ],
)
def test_the_question_comes_back_with_its_pairs(text, speaker):
    said = step(speaker=speaker).say(text)
    assert said.endswith(PAIRS)
    assert said != PAIRS


def test_the_half_that_she_chose_comes_back_with_the_question():
    talk = after(Typed(game="doggone", names=["Mia"]), "poodle")
    assert talk.say("what's a husky").endswith("You chose poodle. With bulldog, husky or spotted?")


def test_every_piece_is_described_in_one_sentence_without_sight():
    talk = dogs()
    for name, piece in usual_content().every_piece.items():
        assert re.fullmatch(r"[^.]{25,95}\.", piece.about)
        assert not re.search(r"(?i)\b(look|see|watch|black|white|bright|shiny)", piece.about)
        assert talk.say(f"what's a {name}").startswith(piece.about)


def test_so_is_every_robot_nickname_game_and_game_word():
    content = usual_content()
    terms = {
        form.value: " ".join(form.words) for form in content.grammar.language().mentions["term"]
    }
    games = [content.lines.words(entry.title, {}) for entry in content.menu.values()]
    names = [*map(content.computer_name, COMPUTERS), *(player.name for player in NICKNAMES)]
    talk, replies = step(), set()
    for words in (*terms.values(), *games, *names):
        replies.add(talk.say(f"what does {words} mean"))
        assert talk.of_kind("heard")[-1]["intent"] == "what_is", words
    assert len(replies) == len(terms) + len(games) + len(names)


def test_a_familys_piece_has_their_description_or_the_usual_one(tmp_path):
    (own := tmp_path / "set.yaml").write_text(
        "dogs:\n- {name: beagle, about: Our Biscuit is one.}\n- poodle\n- collie\n- boxer\n"
    )
    talk = dogs(content=load_content(Settings(set=own)))
    assert talk.say("what's a beagle").startswith("Our Biscuit is one.")
    assert "curly" in talk.say("what's a poodle")
    assert talk.say("what's a collie").startswith("Collie is one of the names")


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("how many has Wobble got", "Wobble has eight dominoes"),
        ("what did Wobble do", "Wobble played husky with bulldog."),
        ("what did the robot play", "Wobble played husky with bulldog."),
        ("what just happened", "Mia played poodle with bulldog. Wobble played"),
        (
            "which one is best",
            "I'd play bulldog with spotted. Then you get it before Wobble does.",
        ),
        ("why can't I play a doghouse", "You have no doghouse."),
        ("what level am I on", "Mia is on easy."),
        ("who's Wobble", "Wobble is a round, wobbly robot"),
        ("what's your name", "I'm Voice Game"),
        ("what's my name", "you're Mia."),
        ("I won", "Nobody has won yet."),
        ("sing me a song", "I only know about games."),
        ("what does lugubrious mean", "I don't know that one."),
    ],
)
def test_a_question_in_doggone_is_answered_and_changes_nothing(text, reply):
    talk = after(dogs(), "poodle")
    table, said = talk.table, talk.say(text)
    assert reply in said
    assert said.endswith("Spotted or bulldog?")
    assert talk.table == table


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("who won", "Mia won."),
        ("what presents did I get", "the guitar, the kite, the tent and the helicopter."),
        ("how many times have I won", "Mia has won one game."),
    ],
)
def test_after_the_game_she_can_ask_about_it(text, reply):
    assert reply in won().say(text)


def test_wins_add_up_over_games_and_an_undone_one_is_not_counted():
    talk = after(won(), "yes")
    while len(talk.of_kind("game_over")) < 2:
        talk.say(talk.right_answer())
    assert "two games" in talk.say("how many times have I won")
    assert "one game" in after(talk, "undo", "yes").say("how many times have I won")


def test_words_with_no_answer_are_never_asked_for_again_and_bring_a_hint():
    talk = dogs()
    replies = [talk.say("what does lugubrious mean") for _ in range(4)]
    assert {prompt["state"] for prompt in talk.of_kind("prompt")} == {"awake.game.doggone.turn"}
    assert ["Say one that fits" in reply for reply in replies] == [False, True, True, True]


@pytest.mark.parametrize("asleep", [False, True])
@pytest.mark.parametrize("back", ["I'm back", "wake up", "carry on", "okay I'm ready now"])
@pytest.mark.parametrize("away", ["pause", "I need a wee", "wait", "dinner time"])
def test_she_can_go_away_and_come_back(away, back, asleep):
    talk = Typed(game="doggone", names=["Mia"])
    talk.say(away)
    assert talk.state in ("paused", "asleep.deep")
    if asleep:
        talk.wait()
        assert talk.dialogue.asleep
    assert talk.say(back).removeprefix("Hello! ").startswith("Here we go.")
    assert talk.state.endswith("doggone.turn")


@pytest.mark.parametrize(
    "text", ["hello", "play", "poodle", "Alexa play some music", "what's a husky"]
)
def test_nothing_less_than_a_wish_to_play_wakes_it(text):
    talk = after(dogs(), "stop")
    assert [talk.say(text) for _ in range(3)] == ["", "", ""]


def test_in_a_pause_she_can_ask_things_but_not_move():
    talk = after(dogs(), "poodle", "pause")
    assert talk.say("what did Wobble do").startswith("Wobble played")
    assert (after(talk, "play spotted").state, talk.dialogue.scores["Mia"]) == ("paused", 8)


def test_a_child_who_is_hurt_is_sent_to_a_grown_up_and_the_game_waits():
    talk = dogs()
    assert "grown-up" in talk.say("ow I bumped my head")
    assert talk.state == "paused"


def test_thinking_holds_the_robot_and_a_name_is_still_thinking_aloud():
    talk = Typed(game="cadomino", names=["Mia"])
    hasty = Typed(game="cadomino", names=["Mia"])
    while len(hasty.of_kind("table")) == 1:
        hasty.wait()
    talk.say("I'm thinking")
    assert talk.say("crab") == ""
    while talk.clock <= hasty.clock:
        talk.wait()
    assert len(talk.of_kind("table")) == 1
    talk.say("found it squirrel")
    assert talk.dialogue.scores["Mia"] == 1


@pytest.mark.parametrize("text", ["again", "again again", "one more time", "can we do that again"])
def test_again_at_play_again_is_a_rematch(text):
    talk = won()
    talk.say(text)
    assert talk.dialogue.scores == {"Mia": 0}


def test_asking_what_it_said_is_not():
    assert won().say("what did you say").endswith("again?")


@pytest.mark.parametrize("game", ["cadomino", "doggone", "super-woof"])
def test_it_does_not_cheer_when_the_robot_beats_her(game):
    for seed in range(20):
        talk = Typed(game=game, names=["Mia"], level=Level.HARD, seed=seed)
        while not talk.over:
            said = (
                talk.say("score") + talk.wait() if game == "cadomino" else talk.say(talk.choices[0])
            )
        if talk.of_kind("game_over")[0]["winners"] == ["Professor"]:
            assert Cue.WIN not in cues(talk)
            assert not re.search("Hooray|winner", said)
            return
    pytest.fail("the robot never won")


def test_a_bare_name_counts_in_the_race_that_follows_practice_until_she_has_learnt_the_call():
    talk = after(after_setup("presents", "eleven"), "zebra")
    assert 'Say "found it"' in talk.say("fish")
    talk.say("squirrel")
    assert talk.say("crocodile") == ""
    assert 'say "found it" first' in talk.say("panda")
    talk.say(talk.right_answer())
    assert talk.dialogue.scores["Rocket"] == 2
    assert talk.say(talk.right_answer().split()[-1]) == ""


@pytest.mark.parametrize("game", ["find the presents", "dogs"])
@pytest.mark.parametrize(
    "text", ["I know how to play", "skip the practice", "I've played this before"]
)
def test_practice_can_be_skipped(game, text):
    talk = after_setup(game, "five")
    said = talk.say(text)
    assert said.startswith("All right, no practice.")
    assert "practise" not in said + talk.say("repeat")


@pytest.mark.parametrize("game", ["presents", "dogs"])
def test_each_newcomer_has_her_own_practice(game):
    talk = after(Typed(), "two", "rocket", "five", "banana", "five")
    said = talk.say(game)
    for _ in range(4):
        said += talk.say(talk.right_answer() or talk.choices[0])
    assert re.findall(r"(\w+), let's practise", said) == ["Rocket", "Banana"]


def test_a_new_child_who_picks_an_old_nickname_is_taught_too():
    first = after(after_setup("dogs", "five"), "skip the practice")
    talk = after(Typed(saves=NoSaves(first.saves.snapshot)), "no", "no", "one", "rocket", "four")
    assert "practise" in talk.say("dogs")


def test_help_grows_at_a_step_and_then_she_is_told_and_goes_on():
    talk = step()
    again, her_pair, told, *_ = (talk.say("ladybug") for _ in range(5))
    assert again.endswith(PAIRS)
    assert "Zebra and owl" in her_pair and "elephant" not in her_pair
    assert "The owl is with the zebra." in told and told.endswith("Who's with the zebra?")


@pytest.mark.parametrize(
    "start", [lambda: step(computers=0), lambda: after_setup("presents", "five")]
)
def test_the_same_slip_for_ever_still_reaches_the_next_card_and_costs_nothing(start):
    talk = after(start(), *["owl"] * 9)
    assert [table["change"] for table in talk.of_kind("table")] == ["card", "card"]


def test_help_grows_at_a_dog_that_does_not_fit_until_a_move_is_offered():
    talk = dogs()
    first, second, third = (talk.say("play doghouse") for _ in range(3))
    assert ("Say one that fits" in first, "Say one that fits" in second) == (False, True)
    assert re.search(r"Shall I play .+\?$", third)
    talk.say("yes")
    assert talk.dialogue.scores["Mia"] == 8


def test_a_saved_game_of_six_refuses_one_that_cannot_seat_them():
    first = Typed(game="cadomino", names=list("ABCDEF"))
    talk = after(Typed(saves=NoSaves(first.saves.snapshot), computers=1), "yes")
    assert talk.say("let's play the dogs").startswith("That game is for two to four players.")
    talk.say("yes")
    assert talk.state.endswith("cadomino.race")


def test_players_whom_no_game_can_seat_are_counted_again():
    first = Typed(game="cadomino", names=list("ABCDEF"))
    talk = after(Typed(saves=NoSaves(first.saves.snapshot), computers=1), "yes")
    while not talk.over:
        talk.say(f"A {talk.right_answer()}")
    assert after(talk, "no").say("yes").endswith("How many players?")


def test_say_as_is_what_is_said_and_may_be_said_back_while_events_keep_the_name():
    settings = Settings(players=[{"name": "小明", "say_as": "Shaow Ming"}, {"name": "Leo"}])
    talk = Typed(game="cadomino", settings=settings)
    talk.say("found it squirrel")
    assert talk.choices == ["小明", "Leo"]
    assert "Shaow Ming has one present." in talk.say("Shaow Ming")
    for text in ("score", "what just happened", "undo", "who's playing"):
        assert "Shaow Ming" in talk.say(text)
    assert not any("小明" in event["text"] for event in talk.of_kind("say"))
    assert list(talk.table["scores"]) == ["小明", "Leo"]


def test_the_set_up_takes_her_own_words():
    talk = Typed()
    assert talk.say("I want to play the doggy game").endswith("How many players?")
    assert talk.say("I'm five").endswith("How many players?")
    assert "Pick a name" in talk.say("I'm playing all by myself")
    assert talk.say("I don't like those names").endswith("Bubbles, Whistle or Jingle?")
    assert "Jingle, let's practise" in talk.say("the last one")
    assert (talk.table["game"], talk.dialogue.scene.match.setup.players[0].level) == (
        "doggone",
        Level.EASY,
    )


def test_a_child_who_does_not_know_her_age_or_her_game_still_gets_to_play():
    talk = after(Typed(), "me", "you choose", "I don't know")
    assert talk.say("I don't know").endswith("Shall we play match the dogs?")
    talk.say("yes")
    assert talk.table["game"] == "doggone"


@pytest.mark.parametrize(
    "text",
    [
        "oh don't stop yet",
        "I don't want us to stop",
        "I don't want to start a new one",
        "bye grandpa",
    ],
)
def test_what_only_sounds_like_stopping_leaves_her_question_open(text):
    assert after(dogs(), text).state.endswith("doggone.turn")


@pytest.mark.parametrize("text", ["all done", "I'm finished"])
def test_all_done_ends_a_break_or_else_the_game(text):
    assert after(dogs(), "I need a wee", text).state.endswith("doggone.turn")
    assert after(dogs(), text).dialogue.asleep


def test_a_child_who_says_that_she_is_blind_is_welcomed():
    assert step().say("you know I'm blind").startswith("My games are made for you")


def test_a_wrong_count_can_be_put_right_when_the_next_name_is_asked_for():
    talk = after(Typed(), "two", "rocket", "five")
    assert talk.say("there's nobody else here") == "Is it just you?"
    assert list(after(talk, "yes", "dogs").dialogue.scores) == ["Rocket", "Wobble"]


def test_the_turn_passes_after_a_card_that_she_had_to_be_told():
    talk = Typed(game="cadomino", names=["Mia", "Leo"], level=Level.EASY)
    assert after(talk, *["ladybug"] * 9).dialogue.prompt.player == "Leo"

"""A game in another package, installed by pip."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import voice_game.core
from tests.support.typed import Typed, usual_content
from voice_game.app.game_checks import SHARED_LINES
from voice_game.app.plugins import load_content
from voice_game.core.events import Notice
from voice_game.core.turn import Sound
from voice_game.settings.schema import Settings
from voice_game.storage.paths import shipped
from voice_game.storage.saves import open_saves

PAIR = ["Mia", "Leo"]
CODE, GRAMMAR, LINES = "__init__.py", "grammar.yaml", "lines.yaml"


def play(*flags, typed=""):
    command = [sys.executable, "-P", "-m", "voice_game", "play", "--text", "--json", *flags]
    return subprocess.run(command, input=typed, text=True, capture_output=True)


def test_it_is_found_offered_and_played_to_its_end(sticks, monkeypatch):
    monkeypatch.delenv("VOICE_GAME_PLUGINS")
    played = play(typed="one\nrocket\nfive\nsticks\ntake two\none stick\ntwo\n")
    assert (played.returncode, played.stderr) == (0, "")
    events = [json.loads(line) for line in played.stdout.splitlines()]
    assert [e["sticks"] for e in events if e["event"] == "table"] == [5, 4, 3, 2, 0]
    assert {"event": "game_over", "winners": ["Rocket"], "reason": "won"} in events


def test_it_imports_only_the_public_api_all_of_which_is_documented(sticks):
    imports = ast.walk(ast.parse((sticks.package / CODE).read_text()))
    ours = [n for n in imports if isinstance(n, ast.ImportFrom) and "voice_game" in n.module]
    assert [each.module for each in ours] == ["voice_game.core"]
    assert {alias.name for alias in ours[0].names} <= set(voice_game.core.__all__)
    assert all(getattr(voice_game.core, name) for name in voice_game.core.__all__)
    page = (shipped("docs") / "new-game.md").read_text()
    public = (*voice_game.core.__all__, *SHARED_LINES)
    assert [name for name in public if not re.search(rf"`{name}\b", page)] == []


def test_it_is_given_help_undo_and_the_rules(sticks):
    talk = Typed(content=sticks.load(), game="sticks", names=PAIR)
    assert talk.say("help").startswith('Say "take one".')
    assert talk.say("how do you play").startswith("Take one stick or two.")
    assert talk.say("whose turn is it").startswith("It's Mia's turn.")
    talk.say("take two")
    talk.say("undo")
    assert [table["sticks"] for table in talk.of_kind("table")] == [5, 7]


def test_it_can_be_played_by_sound(sticks):
    talk = Typed(content=sticks.load(), game="sticks", names=PAIR)
    talk.be_missed()
    assert talk.be_missed().endswith("One?")
    assert talk.wait() == "Two?"
    talk.clap()
    talk.wait()
    assert talk.table["sticks"] == 5


def test_it_is_saved_and_resumed(sticks, tmp_path):
    content = sticks.load()
    with open_saves(content, tmp_path) as saves:
        Typed(content=content, saves=saves, game="sticks", names=PAIR).say("two")
    with open_saves(content, tmp_path) as saves:
        talk = Typed(content=content, saves=saves, resume=True)
    assert talk.opening.endswith("There are five sticks. Leo, will you take one or two?")


def test_its_sound_is_played_from_its_own_file(sticks):
    talk = Typed(content=sticks.load(), game="sticks", names=PAIR)
    talk.say("two")
    assert Sound("sticks.snap", sticks.package / "sounds" / "snap.wav") in talk.turns[-1].speech


def test_it_is_played_by_voice_with_its_sound(sticks, script, vosk_model):
    name = script("""
        game: sticks
        players: Mia
        steps:
          - autoplay: words
            expect: {says: last stick}
    """)
    command = [sys.executable, "-P", "-m", "voice_game", "test", "--report", "out", name]
    tested = subprocess.run(command, text=True, capture_output=True)
    assert (tested.returncode, tested.stderr) == (0, "")
    assert "(sticks.snap)" in next(Path("out").glob("*.html")).read_text()


def test_its_lines_pieces_and_words_are_its_own(sticks):
    sticks.append(LINES, "hello: Sticks says hi.\nword: {and: plus}\n")
    sticks.append("pieces.yaml", "animals: [ant, bee]\n")
    sticks.append(
        GRAMMAR,
        "  animal: {values: [unicorn]}\n  number: {values: [{in: dozen, out: 2}]}\n"
        "skip_words: [banana]\nspellings: {stop: [carrot]}\n",
    )
    sticks.edit(GRAMMAR, "intents:\n", "intents:\n  help: {data: [{sentences: [turnip]}]}\n")
    content = sticks.load()
    assert content.faults == {}
    for flags in ({}, {"game": "cadomino", "names": PAIR}):
        ours, usual = Typed(content=content, **flags), Typed(**flags)
        for line in ("dozen", "turnip", "carrot", "found it unicorn", "banana score", "score"):
            assert (ours.opening, ours.say(line)) == (usual.opening, usual.say(line))
    in_sticks = Typed(content=content, game="sticks", names=PAIR)
    assert [in_sticks.hear(line).intent for line in ("turnip", "carrot")] == ["help", "stop"]


def test_a_family_s_set_replaces_its_pieces_under_its_name(sticks, tmp_path, monkeypatch):
    (path := tmp_path / "set.yaml").write_text("games:\n  sticks:\n    prizes: conker, shell, leaf")
    prizes = sticks.load(set=path).games["sticks"].pieces["prizes"]
    assert [piece.name for piece in prizes] == ["conker", "shell", "leaf"]
    monkeypatch.setenv("VOICE_GAME_PLUGINS", "other")
    assert sticks.load(set=path).games == usual_content().games


def test_installing_it_does_not_spoil_a_set_that_uses_its_name(sticks, tmp_path):
    (path := tmp_path / "set.yaml").write_text("dogs: sticks, pug, boxer, collie")
    assert sticks.load(set=path).pieces["dogs"][0].name == "sticks"


@pytest.mark.parametrize(
    ("file", "old", "new", "blamed", "cause"),
    [
        (CODE, 'Rule("take", when', 'Rule("tkae", when', CODE, "the intent 'tkae'"),
        (CODE, 'to="turn"', 'to="trun"', CODE, "goes to 'trun', which is not a state"),
        (CODE, "ask=_ask,", "", CODE, "'turn' neither asks nor moves on"),
        (CODE, '"sticks.took"', '"sticks.taken"', CODE, "there is no line 'sticks.taken'"),
        (CODE, '"sticks.took"', 'f"sticks.taken.{amount}"', CODE, "no line 'sticks.taken.'"),
        (CODE, '"sticks.hint"', '"hello"', CODE, "the line 'hello' is not this game's"),
        (CODE, '"sticks.snap"', '"sticks.crack"', CODE, "there is no sound 'sticks.crack'"),
        (CODE, 'Variant("sticks"', 'Variant("doggone"', CODE, "the name 'doggone' is taken"),
        (CODE, '(\n    "sticks",', '(\n    "help",', CODE, "the name 'help' is taken"),
        (CODE, "max_players=2", "max_players=9", CODE, "is for 2 to 9 players"),
        (CODE, "= Match[Position, None]\n", "= Match\n", CODE, "changes when it is saved"),
        (CODE, "    flow = FLOW\n", "", CODE, "Sticks has no flow"),
        (CODE, "GAME = Sticks()", "GAME = Sticks(", CODE, "SyntaxError"),
        (CODE, "GAME = Sticks()", "import nowhere", CODE, "No module named 'nowhere'"),
        (CODE, "GAME = Sticks()", "raise SystemExit(3)", CODE, "SystemExit: 3"),
        (CODE, '"prizes"]', '"medals"]', CODE, "KeyError: 'medals'"),
        (GRAMMAR, "{amount}", "{quantity}", GRAMMAR, "the list 'quantity', which is not defined"),
        (GRAMMAR, "out: sticks", "out: twigs", GRAMMAR, "gives 'twigs'"),
        (GRAMMAR, "[the] sticks", "[the] (sticks|dogs)", GRAMMAR, "already means something"),
        (GRAMMAR, "[take] [the] sticks", "sticks", GRAMMAR, 'the menu offers "take the sticks"'),
        (GRAMMAR, "[stick|sticks]", "<nowhere>", GRAMMAR, "no expansion rule <nowhere>"),
        (LINES, "too_many:", "too_few:", CODE, "there is no line 'sticks.too_many'"),
        (LINES, "hint:", "clue:", CODE, "there is no line 'sticks.hint'"),
        (LINES, "  many:", "  lots:", CODE, "there is no line 'sticks.pile'"),
        (LINES, "rules:", "laws:", LINES, "there is no line 'sticks.rules.sticks'"),
        (LINES, "take {amount}", "take {number}", CODE, "needs 'number', which it is not given"),
        (LINES, "take {amount}", "take {amount", LINES, "'sticks.take' is not words"),
        (LINES, "take {amount}", "take: {amount}", LINES, "this is not YAML"),
        (CODE, "max_players=2),)", "max_players=2))", CODE, "variants is not a tuple"),
        (CODE, "    children=(\n", "    rules=(Rule('help')),\n    children=(\n", CODE, "a comma"),
        (GRAMMAR, "intents:", "intent:", GRAMMAR, "intent is not one of its keys"),
        (
            GRAMMAR,
            "intents:",
            "intents:\n  pick: {data: [{sentences: ['{amount}']}]}",
            GRAMMAR,
            "the intent 'pick' is a shared one",
        ),
        (
            GRAMMAR,
            "intents:",
            "intents:\n  level: {data: [{sentences: ['level {amount}']}]}",
            GRAMMAR,
            "the intent 'level' is a shared one",
        ),
        (GRAMMAR, "intents:", "meanings: {skip: {reads: all}}\nintents:", GRAMMAR, "'all' is not"),
        (GRAMMAR, '[stick|sticks]"', '[stick|sticks]", "stop"', GRAMMAR, "it is taken for 'take'"),
        (LINES, "hint:", "offer: {take: grab one}\nhint:", LINES, "it is taken for nothing"),
        (LINES, "{amount!u}", "{amount!U}", LINES, "'sticks.took' is not words"),
        ("pieces.yaml", "acorn", "k9", "pieces.yaml", '"k9" is not plain words'),
    ],
)
def test_a_fault_is_found_at_load_with_its_file(sticks, file, old, new, blamed, cause):
    sticks.edit(file, old, new)
    content = sticks.load()
    fault = content.faults["sticks"]
    assert (fault.location.path, cause in fault.cause) == (sticks.package / blamed, True), fault
    assert list(content.menu) == list(usual_content().menu)
    assert content.lines.wordings == usual_content().lines.wordings


@pytest.mark.parametrize("file", [GRAMMAR, LINES, "sounds/snap.wav"])
def test_a_file_that_is_empty_is_named(sticks, file):
    (sticks.package / file).write_bytes(b"")
    assert sticks.load().faults["sticks"].location.path == sticks.package / file


def test_a_broken_game_is_refused_by_name_and_the_others_play(sticks):
    sticks.edit(CODE, 'Rule("take", when', 'Rule("tkae", when')
    sticks.append(CODE, "print('chatter')\n")
    fault = (
        f"{sticks.package / CODE}:{sticks.line_of('tkae')}: a rule of the state 'turn' is for the "
        """intent 'tkae', which grammar.yaml does not have. Did you mean "take"?\n"""
    )
    refused, other = (play("--game", game, "--players", "Mia") for game in ("sticks", "doggone"))
    assert (refused.returncode, refused.stderr) == (2, f"chatter\nvoice-game: {fault}")
    assert (other.returncode, other.stderr) == (0, f"chatter\nThe game sticks is left out. {fault}")
    assert json.loads(other.stdout.splitlines()[-1])["state"] == "awake.game.doggone.turn"


def test_a_crash_in_mid_game_is_told_and_another_game_can_follow(sticks, caplog):
    sticks.edit(CODE, "    scene.end_practice(scene.match.position.turn)", "    1 / 0")
    talk = Typed(content=sticks.load(), game="sticks", names=PAIR)
    assert talk.say("two").startswith("That game has gone wrong.")
    assert f"{CODE}:{sticks.line_of('1 / 0')}: sticks failed with ZeroDivisionError" in caplog.text
    talk.say("match the dogs")
    assert talk.table["game"] == "doggone"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("do=_computer_takes, ", "", "the rules go round for ever"),
        (
            'Signal.AT_ONCE, to="turn"',
            'Signal.AT_ONCE, when=_computer_is_due, to="turn"',
            "no rule of the state",
        ),
        ("    return Question(", "    Question(", "gives no Question"),
        ("one_of(amounts)", "amounts", "amounts of the line 'sticks.ask' is a list"),
        ("GAME.standing(scene.match)", "'Five.'", "'Five.' cannot be said"),
        ('Option(amount, "take"', 'Option(amount, "tkae"', "has an option 'tkae'"),
        ('{"sticks": match.position.sticks}', '{"sticks": {1}}', "not JSON serializable"),
    ],
)
def test_a_mistake_that_shows_only_in_play_never_strands_a_child(sticks, caplog, old, new, cause):
    sticks.edit(CODE, old, new)
    talk = Typed(content=sticks.load(), game="sticks", names=["Mia"])
    talk.say("two")
    assert any("gone wrong" in said["text"] for said in talk.of_kind("say"))
    assert cause in caplog.text
    assert str(sticks.package) in caplog.text


def test_a_game_that_talks_for_ever_is_given_up(sticks):
    sticks.edit(CODE, "ask=_ask,\n            rules=(", "rules=(Rule(Signal.SAID, to=NEXT),")
    assert "gone wrong" in Typed(content=sticks.load(), game="sticks", names=PAIR).opening


@pytest.mark.parametrize(("least", "most", "seats"), [(1, 1, 1), (1, 4, 2), (3, 4, 3)])
def test_a_lone_child_is_joined_by_as_many_computers_as_suit_the_game(sticks, least, most, seats):
    sticks.edit(CODE, "min_players=2, max_players=2", f"{least}, {most}")
    talk = Typed(content=sticks.load(), names=["Mia"])
    talk.say("sticks")
    assert len(talk.dialogue.scene.match.setup.players) == seats


def test_too_many_children_are_told_how_many_can_play(sticks):
    talk = Typed(content=sticks.load(), names=[*PAIR, "Ava"])
    assert talk.say("sticks").startswith("That game is for two players.")


@pytest.mark.parametrize(
    ("outcome", "lines", "told"),
    [
        ("Ending.TIE", "", "It's a tie. Well played, everyone!"),
        ("Ending.WON", "", "That's the end. Well played!"),
        ("Ending.TIE", "ending: {tie: Level sticks!}", "Level sticks!"),
    ],
)
def test_an_ending_with_no_winner_is_not_told_in_dominoes(sticks, outcome, lines, told):
    sticks.edit(CODE, "Ending.WON, (1 - position.turn,)", outcome)
    sticks.append(LINES, lines)
    talk = Typed(content=sticks.load(), game="sticks", names=PAIR)
    assert told in [talk.say(line) for line in ("two", "two", "two", "one")][-1]


def test_a_saved_game_that_crashes_does_not_stop_every_start(sticks, tmp_path):
    with open_saves(content := sticks.load(), tmp_path) as saves:
        Typed(content=content, saves=saves, game="sticks", names=PAIR).say("two")
    sticks.edit(CODE, "count=match.position.sticks", "count=1 // (match.position.sticks - 5)")
    with open_saves(content := sticks.load(), tmp_path) as saves:
        talk = Typed(content=content, saves=saves, speaker={"notices": [Notice.RECORDING]})
    assert talk.opening.startswith("I'm recording")
    assert talk.opening.endswith("Mia and Leo again?")


def test_a_crash_in_a_built_in_game_is_not_hidden(monkeypatch):
    talk = Typed(game="doggone", names=PAIR)
    monkeypatch.setattr("voice_game.games.doggone.rules.play", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        talk.say(talk.choices[0])


def test_the_built_in_games_pass_every_check_that_a_plugin_must():
    content = load_content(Settings(), thorough=True)
    assert (content.faults, list(content.games)) == ({}, ["cadomino", "doggone"])

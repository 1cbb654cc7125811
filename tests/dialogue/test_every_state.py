"""Walks the machine, and holds every state that it reaches to the same promises."""

import copy
import random
import re
from dataclasses import replace

import pytest

from tests.support.typed import Typed, usual_content
from voice_game.core.events import (
    Attempt,
    Button,
    Clap,
    Command,
    Miss,
    Noise,
    Notice,
    Recovered,
    Talk,
    TimeUp,
    Trouble,
    Unsure,
)
from voice_game.core.learnt import Example
from voice_game.core.players import Level
from voice_game.core.reports import Heard
from voice_game.core.turn import ONLY_WORDS
from voice_game.dialogue.chart import Interpreter
from voice_game.settings.schema import Settings
from voice_game.storage.saves import NoSaves

PHRASES = [
    "repeat", "help", "how do you play", "score", "undo", "slower", "louder", "easier", "harder",
    "pause", "stop", "new game", "play again", "let's play", "let's play bones", "yes", "no",
    "one at a time", "found it", "skip", "give me a clue", "more games", "poodle", "husky",
    "I'm thinking", "new player", "somebody is leaving", "no robot", "put it back", "you choose",
    "learn my voice", "my name is Ava",
]  # fmt: skip
QUESTIONS_A_REPAIR = 6
HOUSEHOLD = Settings(players=[{"name": "Siobhán"}, {"name": "Leo", "age": 7}])
TODDLER = Settings(players=[{"name": "Mia", "age": 3, "pick_by_sound": True}])
DEAF_TO_SIOBHAN = {"can_hear": lambda name: name != "Siobhán"}


def half_played():
    talk = Typed(game="doggone", names=["Mia", "Leo"])
    talk.say(talk.choices[0])
    return NoSaves(talk.saves.snapshot)


def played_out():
    talk = Typed(game="cadomino", names=["Mia"], computers=0)
    while not talk.over:
        talk.say(talk.right_answer())
    return talk


def after(talk, *lines):
    for line in lines:
        talk.say(line)
    return talk


def never_picking():
    talk = after(Typed(), "one at a time")
    while talk.state.endswith("option"):
        talk.wait()
    return talk


def taught_it(count):
    talk = after(Typed(game="doggone", names=["Mia"]), "learn my voice")
    for _ in range(count):
        talk.send(Attempt((Example(b""),) * 3))
    return talk


def starts():
    yield played_out()
    yield after(played_out(), "visit the animals")
    yield taught_it(8)
    yield after(taught_it(8), "no", "learn my voice", "no")
    yield after(Typed(), "one", "my name is Ava", "next word")
    yield Typed()
    yield Typed(asleep=True, saves=half_played())
    yield after(Typed(settings=HOUSEHOLD, speaker=DEAF_TO_SIOBHAN), "no", "two")
    yield never_picking()
    yield Typed(settings=HOUSEHOLD, speaker=DEAF_TO_SIOBHAN, game="cadomino")
    yield Typed(settings=TODDLER, game="doggone")
    yield Typed(game="cadomino", names=["Mia", "Leo"])
    yield Typed(game="cadomino", names=["Mia"], level=Level.EASY)
    yield Typed(game="cadomino", names=["Mia"], speaker={"can": ONLY_WORDS})
    for game in ("doggone", "doggone-challenge", "super-woof"):
        yield Typed(game=game, names=["Mia"])


def fork(talk):
    talk.events.clear()
    del talk.turns[:-1]
    inner = talk.dialogue.scene
    frozen = [
        talk.content,
        talk.content.chart,
        *talk.turns,
        talk.saves.snapshot,
        talk.dialogue.intent_filter,
    ]
    frozen += [inner.request, inner.surroundings, inner.question, talk.dialogue._question]
    if match := inner.last_match:
        frozen += [match.setup, match.position, match.history]
    return copy.deepcopy(talk, {id(part): part for part in frozen})


def every_event(talk):
    choices = talk.choices[:2] if talk.dialogue.prompt else []
    understood = [
        heard for heard in map(talk.hear, [*choices, *PHRASES]) if isinstance(heard, Command)
    ]
    doubted = [Unsure(heard.text, heard.intent, heard.slots) for heard in understood[:1]]
    faults = [Recovered(), Trouble(Notice.MICROPHONE_LOST)]
    return [*understood, *doubted, Miss(), Clap(), Noise(), Button(), TimeUp(), *faults]


def stumble(talk, chance):
    """One thing that a child, a timer or a fault might do, perhaps over the speaker's voice."""
    if talk.dialogue.prompt is None and chance.random() < 0.8:
        return talk.finish_speaking()
    choices = talk.choices if talk.dialogue.prompt else []
    heard = talk.hear(chance.choice(choices if choices and chance.random() < 0.7 else PHRASES))
    unsure = replace(Heard.of(heard), sure=False).to_event()
    rare = [Recovered(), Trouble(Notice.MICROPHONE_LOST), Talk("the weather")]
    events = [heard, unsure, Miss(), Clap(), Button(), TimeUp(), chance.choice(rare)]
    (event,) = chance.choices(events, [12, 2, 2, 1, 1, 3, 1])
    if isinstance(event, TimeUp):
        talk.clock += talk.turns[-1].wait or 0
    return talk.send(event, finish=False)


@pytest.fixture(scope="module")
def walk():
    """A conversation for each state rested in, and for each repair over several questions."""
    rested, entered = {}, {"start"}
    enter = Interpreter.enter

    def note_entry(machine, vertex):
        entered.add(vertex.path)
        enter(machine, vertex)

    def visit(talk):
        """From a state that is new, try everything. Stumbling on then finds the deeper ones."""
        place = (talk.state, talk.dialogue.scene.topic.path, talk.dialogue.scene.can)
        times_seen = sum(talk.state == state for state, _, _ in rested)
        if place in rested or times_seen == QUESTIONS_A_REPAIR:
            return
        rested[place] = fork(talk)
        for event in () if times_seen else every_event(talk):
            trial = fork(talk)
            trial.send(event, finish=False)
            visit(trial)
            trial.finish_speaking()
            visit(trial)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Interpreter, "enter", note_entry)
        for number, talk in enumerate(starts()):
            chance = random.Random(number)
            for _ in range(150):
                visit(talk)
                stumble(talk, chance)
    return rested, entered


def each_awake(walk):
    for place, talk in walk[0].items():
        if not talk.dialogue.asleep:
            yield place, fork(talk)


def test_the_walk_reaches_every_state(walk):
    leaves = {
        path for path, node in usual_content().chart.vertices.items() if not node.state.children
    }
    assert leaves - walk[1] == set()


def test_help_always_offers_a_phrase(walk):
    for place, talk in each_awake(walk):
        assert re.search('"[^"]+"', talk.say("help", finish=False)), place


def test_every_phrase_that_help_offers_is_acted_on(walk):
    for place, talk in each_awake(walk):
        if place[0] != place[1]:  # Help leaves a repair, for the state that it interrupted.
            continue
        for phrase in re.findall('"([^"]+)"', talk.say("help", finish=False)):
            trial = fork(talk)
            trial.say(phrase, finish=False)
            assert trial.of_kind("heard")[-1]["intent"], (place, phrase)


def test_repeat_always_speaks_and_changes_nothing(walk):
    for place, talk in each_awake(walk):
        before = talk.dialogue.snapshot()
        assert talk.say("repeat", finish=False) or talk.finish_speaking(), place
        assert talk.dialogue.snapshot() == before, place


def test_stop_always_sleeps_and_says_how_to_wake(walk):
    for place, talk in each_awake(walk):
        assert "let's play" in talk.say("stop"), place
        assert talk.dialogue.asleep, place


def test_silence_always_ends_in_sleep(walk):
    for place, talk in each_awake(walk):
        if talk.dialogue.scene.can == ONLY_WORDS:
            continue
        talk.finish_speaking()
        while not talk.dialogue.asleep:
            assert talk.turns[-1].wait is not None, (place, talk.state)
            assert talk.clock < 1e6
            talk.wait()
        assert talk.turns[-1].wait is None


def test_the_choices_always_lead_to_the_end_of_a_game(walk):
    for place, talk in walk[0].items():
        talk, chance = fork(talk), random.Random(0)
        talk.finish_speaking()
        for _ in range(400):
            if talk.over:
                break
            answer = talk.right_answer() or chance.choice(talk.choices or ["help"])
            talk.say(answer)
            assert talk.of_kind("heard")[-1]["intent"], (place, answer)
        assert talk.over, place


ASIDES = [
    *("what's a poodle", "what's a zebra", "can we get a husky", "my nana has a poodle", "I won"),
    *("mummy can I have a biscuit", "who are you", "what did Wobble do", "which one is best"),
    *("I'm thinking", "I don't know", "that's not fair", "I'm hungry", "this is boring", "both"),
    *("is it chicken for tea", "two sugars please", "Leo stop it", "the door is so squeaky"),
    *("what's a volcano", "we saw a lion at the zoo", "I love you", "what presents have I got"),
    *("no you can't have one", "yes darling in a minute", "oh dear", "I need the toilet"),
    *("why", "Oscar"),
]  # fmt: skip


def progress(talk):
    """What a child has done. A robot's call, and the card that follows it, are not hers."""
    scene = talk.dialogue.scene
    computers = (
        [p.name for p in scene.match.setup.players if p.computer] if scene.last_match else []
    )
    tables = [
        t for t in talk.of_kind("table") if t["player"] not in computers and t["change"] != "card"
    ]
    step = scene.last_match and getattr(scene.match.notes, "step", 0)
    return tables, step, scene.form.count, len(scene.form.humans)


@pytest.mark.parametrize("seed", range(3))
def test_no_mix_of_remarks_questions_and_silence_makes_a_move_for_a_child(walk, seed):
    for place, talk in walk[0].items():
        talk, chance = fork(talk), random.Random(f"{seed}{place}")
        talk.finish_speaking()
        if talk.state.endswith("picked"):  # That move is hers, and is only waiting.
            continue
        talk.events.clear()
        before = progress(talk)
        # Not knowing her age is her answer to that question.
        asides = [text for text in ASIDES if not (place[1].endswith(".age") and "know" in text)]
        for text in chance.choices([*asides, *[None] * 12], k=8):
            for _ in range(chance.randint(1, 3)):
                talk.say(text) if text else talk.wait()
                assert progress(talk) == before, (place, text)

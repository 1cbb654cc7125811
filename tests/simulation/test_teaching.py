"""Children who teach the speaker, through the real recogniser and with no hands."""

import pytest

from voice_game.simulation.reply import contains

HER_WORDS = {
    "yes": "mmmm",
    "no": "baba",
    "spotted dog": "ticky",
    "poodle": "woof woof",
    "husky": "shoo",
    "bulldog": "gala",
    "doghouse": "ohm ya",
    "let's play": "seesoo",
}


def test_a_child_who_says_no_real_word_teaches_it_and_plays_doggone_to_the_end(voice_game):
    child = voice_game.start(voice="child", room="quiet", seed=1)
    reply, lesson, game, endings = child.opening, [], [], iter(".!?" * 99)

    def say(words):
        return child.say(HER_WORDS[words] + next(endings))

    for _ in range(70):
        state, last = reply.state, reply.sentences[-1:]
        if reply.winners is not None:
            break
        if state == "lesson.say-it":
            lesson.append(reply := say(next(w for w in HER_WORDS if contains(last, w))))
        elif state.endswith("doggone.turn"):
            choice = reply.choices[0].removeprefix("play ")
            game.append(reply := say(next(w for w in HER_WORDS if choice.startswith(w))))
        elif state.endswith("pick.picked") or last == ["Find the presents?"]:
            reply = child.wait()
        else:
            reply = say("no" if state.endswith("learning.more") else "yes")
            reply = reply if reply.reacted else child.wait()
    assert reply.winners is not None
    assert lesson[-1].ended - lesson[0].started < 110
    assert [each.moves for each in game] == [1] * len(game) != []
    assert child.restart(asleep=True).state.startswith("asleep")
    assert say("let's play").intent == "wake"


def test_a_lesson_takes_no_sentence_no_call_for_help_and_no_medley_for_her_word(voice_game):
    child = voice_game.start("doggone", ["Mia"], voice="girl", room="quiet", seed=3)
    child.say("learn my voice")
    sentence = "I would really like to go to the park this afternoon with my brother"
    assert child.say(sentence).says("one little word")
    assert child.say("help").intent == "help"
    assert all(child.say(word).says("yes") for word in ("table", "monkey", "seven"))


def test_her_real_name_answers_who_found_it(voice_game):
    children = voice_game.start(voice="woman", seed=1, level="normal", race=True)
    children.say("two")
    for name, voice, called in (("Siobhan", "woman", "Rocket"), ("Jacob", "rms", "Jacob")):
        children.say(f"My name is {name}", voice=voice)
        children.say(f"{name}.", voice=voice)
        reply = children.say(f"{name}!", voice=voice)
        while reply.state.endswith("is-it"):
            reply = children.say("yes" if reply.says(name) else "no")
        assert reply.says(f"{called}! That's your sound.")
    reply = children.say("find the presents")
    while not reply.state.endswith("race"):
        reply = children.say("skip the practice")
    assert children.say("found it, deer").says("Who found it?")
    assert children.say("Siobhan?").slots == {"player": "Rocket"}


def test_a_script_can_teach_and_the_words_outlast_a_power_cut(script, command):
    name = script("""
        game: doggone
        players: Mia
        level: easy
        voice: girl
        room: quiet
        taught:
          - {player: Mia, word: let's play, say: lalay}
          - {player: Mia, word: help, say: kahpoo}
        steps:
          - restart: yes
            asleep: yes
          - say: lalay
            expect: {intent: wake}
          - say: kahpoo
            expect: {intent: help}
    """)
    result = command("test", name)
    assert result.status == 0, result.out


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("{player: Mia, word: spaceship}", "not a piece"),
        ("{player: Mia, word: poodle, recordings: gone.wav}", "gone.wav"),
        ("{player: Mia, word: poodle, say: woof, recordings: a.wav}", "cannot both"),
        ("{word: poodle}", "player"),
    ],
)
def test_a_mistake_in_what_a_script_teaches_is_put_on_its_line(script, command, entry, reason):
    result = command("test", script(f"taught:\n  - {entry}\nsteps:\n  - expect: Hello\n"))
    assert result.status == 2
    assert "a.voice.yaml:2:" in result.err
    assert reason in result.err

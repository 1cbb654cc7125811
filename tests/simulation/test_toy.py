"""Sounds in a room, with the speaker's own echo."""

from voice_game.testing import Cut


def test_it_takes_nothing_from_its_own_animals_and_she_can_talk_over_them(voice_game):
    child = voice_game.start(voice="slt", room="echo", seed=1, settings={"voice": {"speed": 2}})
    reply = child.say("visit the animals")
    assert ([each.intent for each in reply.heard], len(reply.sounds)) == (["visit"], 7)
    first = reply.sounds[0].partition(".")[2]
    assert child.say("more animals", until=Cut("The", after=0.8)).intent == "more_toys"
    reply = child.say("carry on")
    assert reply.intent == "resume"
    assert reply.state.endswith("player-count")
    assert not reply.says(first)


def test_a_script_can_expect_sounds(script, command):
    text = """
        game: doggone
        players: Mia, Leo
        seed: 1
        voice: man
        settings: {voice: {speed: 2}}
        steps:
          - say: play husky and bulldog
            expect: {sounds: [SOUNDS], not_sounds: poodle}
    """

    def result(sounds):
        return command("test", script(text.replace("SOUNDS", sounds)))

    assert result("dog.husky, bulldog, speak now").status == 0
    assert "the speaker played dog.husky, dog.bulldog" in result("bulldog, husky").out
    assert '"dog.husky"' in result("dog.huskie").err

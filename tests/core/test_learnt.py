import random

from voice_game.core import learnt
from voice_game.core.learnt import MOST_CONFIRMED, MOST_TAUGHT, MOST_WORDS, Example, Origin


def first_lessons(voice):
    return {
        (words, each.levels)
        for words, examples in voice.items()
        for each in [e for e in examples if e.origin is not Origin.CONFIRMED][:3]
    }


def test_nothing_that_can_be_said_aloud_loses_a_first_lesson_or_passes_the_limits():
    chance, voice, said = random.Random(0), {}, []
    for _ in range(3000):
        words, before = str(int(chance.expovariate(0.02))), first_lessons(voice)
        said += [Example(chance.randbytes(8)) for _ in range(3)]
        match chance.randrange(3):
            case 0 if learnt.has_room(voice, words):
                voice = learnt.taught_afresh(voice, words, said[-3:])
                assert voice[words][-3:] == tuple(said[-3:])
            case 1:
                voice = learnt.with_confirmed(voice, words, said[-1])
            case 2:
                voice = learnt.without_confirmed(voice, chance.choice(said[-30:]))
        assert before <= first_lessons(voice)
    assert len(voice) == MOST_WORDS
    assert max(map(len, voice.values())) == MOST_TAUGHT + MOST_CONFIRMED


def test_a_grown_ups_recordings_push_out_the_oldest_after_her_first_lesson():
    examples = [Example(bytes([number])) for number in range(MOST_TAUGHT + 2)]
    voice = learnt.taught_more({"yes": tuple(examples[:-3])}, "yes", examples[-3:])
    assert voice == {"yes": (*examples[:3], *examples[5:])}

"""What every test of a fault ends with."""

EASY_DOGGONE = ["--game", "doggone", "--players", "Mia,Leo", "--level", "easy", "--seed", "3"]
LOST = "check my microphone"


def game_goes_on(game):
    """The first question of the game is put again, and its answer makes the first move."""
    prompt = game.expect("prompt", player="Mia")
    game.answer(prompt["choices"][-1])
    game.expect("table", change="play", player="Mia")
    assert [table["change"] for table in game.of_kind("table")] == ["deal", "play"]


def complaints(game):
    """Its standard error, but for what a busy test machine brings about."""
    return [line for line in game.log if "sound was lost" not in line]


def times_said(game, words):
    return sum(words in event["text"] for event in game.of_kind("say"))

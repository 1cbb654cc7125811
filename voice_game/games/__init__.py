"""One folder a game. Each exports GAME, and has a grammar file of the same name."""

import importlib
import pkgutil
from typing import Any

from voice_game.core.game import Game


def installed_games() -> tuple[Game[Any, Any], ...]:
    folders = (module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return tuple(importlib.import_module(f"{__name__}.{name}").GAME for name in folders)

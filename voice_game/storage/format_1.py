"""From save format 1, which kept the family inside each save and knew players only by name."""

from voice_game.core.players import PERSON, new_id
from voice_game.core.reports import Json


def migrate_family(old: Json) -> Json:
    last, levels, taught = old.get("last_players", []), old.get("levels", {}), old.get("taught", {})
    profiles = {
        new_id(name): _given(name=name, level=levels.get(name), taught=taught.get(name))
        for name in (*last, *levels, *taught)
    }
    return _given(
        profiles=profiles,
        last_players=[new_id(name) for name in last],
        speed_steps=old.get("speed_steps"),
        volume_steps=old.get("volume_steps"),
    )


def migrate_game(old: Json) -> Json:
    """Every game was at its version 1."""
    match = dict(old["match"])
    match["setup"] = match["setup"] | {"players": list(map(_player, match["setup"]["players"]))}
    match["history"] = [{"position": position} for position in match.get("history", ())]
    if match.pop("practice", False):
        match["learners"] = [match["setup"]["players"][0]["id"]]
        match["notes"] = match["notes"] | {"practice": True}
    uses = {key.lower(): count for key, count in match.pop("line_uses", {}).items()}
    counters = {"help_from": uses.pop("help", 0), "picks": uses.pop("pick", 0), "wordings": uses}
    return {"version": 1, "match": match, "state": old["state"], "counters": counters}


def _player(old: Json) -> Json:
    name = old["name"]
    if old.get("computer"):
        return old | {"id": f"computer-{name.lower()}", "controller": name.lower()}
    return old | {"id": new_id(name), "controller": PERSON}


def _given(**fields: object) -> Json:
    return {key: value for key, value in fields.items() if value}

"""The states of fights, as plain data."""

import msgspec


def _fields(value, names):
    return {name: getattr(value, name) for name in names.split()}


def _warhammer(state):
    names = (
        "stance policy hidden lost wounds weapon loadings status slots conditions bleeding dropped "
        "borrowed has_dodged has_shot squares_moved insanity_gained fate"
    )
    fighters = {
        label: {
            **_fields(each, names),
            "scores": {key: score.value for key, score in each.sheet.scores.items()},
            "counts": [item.count for item in each.character.gear],
            "injuries": [_fields(one, "location handicap") for one in each.character.injuries],
        }
        for label, each in state.fighters.items()
    }
    return {**_fields(state, "round phase acting obstacles"), "fighters": fighters}


def _bloodlust(state):
    names = "said life flags shaken_until haemorrhages carried fumbles defences_made ticks"
    fighters = {label: _fields(each, names) for label, each in state.fighters.items()}
    return {**_fields(state, "round phase rank due rank_begun sweeps"), "fighters": fighters}


def _alterrag(state):
    forces = {
        each.label: {
            **_fields(each, "formation flags holds might points_lost"),
            "ranks": [
                _fields(one, "standing wounds lingering defence_malus") for one in each.ranks
            ],
        }
        for each in state.forces
    }
    return {"turn": state.turn, "forces": forces}


_STATES = {
    "warhammer-fight": _warhammer,
    "bloodlust-fight": _bloodlust,
    "alterrag-battle": _alterrag,
}


def _leaves(data, path):
    if isinstance(data, dict):
        for key, each in data.items():
            yield from _leaves(each, f"{path}.{key}" if path else key)
    elif isinstance(data, list) and any(isinstance(each, dict) for each in data):
        yield f"{path}.length", len(data)
        yield from _leaves(dict(enumerate(data)), path)
    else:
        yield path, data


def figures_of(kind, state):
    """What a player can read off a fight's state, by path."""
    return dict(
        _leaves(msgspec.to_builtins(_STATES[kind](state), str_keys=True, order="sorted"), "")
    )

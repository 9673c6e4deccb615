"""What a release offered, as plain data: the package's public names, and the states of fights."""

import ast
import inspect
import pkgutil
from importlib import import_module

import msgspec

import escarmouche

_MARKS = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": ":", "POSITIONAL_ONLY": "/"}


def parameters(function):
    """Such as ["path", ":paper="]: a colon marks a keyword, and an equals sign a default."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # an exception that has no constructor of its own
        return ["*args"]
    return [
        _MARKS.get(each.kind.name, "") + each.name + "=" * (each.default is not each.empty)
        for each in found
    ]


def _defined_in(module):
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = (each for target in targets for each in ast.walk(target))
            yield from (each.id for each in names if isinstance(each, ast.Name))
        elif isinstance(node, ast.ImportFrom):
            yield from (each.name for each in node.names if each.asname == each.name)


def public_names():
    """Each as "module:name" or "module:Class.member", with its parameters if it is called."""
    found = {}
    for each in pkgutil.walk_packages(escarmouche.__path__, "escarmouche."):
        module = import_module(each.name)
        for name in (name for name in _defined_in(module) if not name.startswith("_")):
            value = getattr(module, name)
            is_code = inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value))
            found[f"{each.name}:{name}"] = parameters(value) if is_code else None
            for member in vars(value) if inspect.isclass(value) else ():
                if not member.startswith("_"):
                    inner = getattr(value, member)
                    called = inspect.isfunction(inner) or inspect.ismethod(inner)
                    found[f"{each.name}:{name}.{member}"] = parameters(inner) if called else None
    return found


def broken_calls(old, new):
    """Why a call that suits the `old` parameters might not suit the `new`."""

    def name(parameter):
        return parameter.strip(":/=")

    def by_place(listed):
        return [name(each) for each in listed if each[0] not in ":*"]

    now = {name(each): each for each in new}
    problems = [f"{name(each)} is gone" for each in old if name(each) not in now]
    if by_place(new)[: len(by_place(old))] != by_place(old):
        problems.append("the order has changed")
    required = {name(each) for each in old if not each.endswith("=")}
    problems += [
        f"{key} is now required"
        for key, each in now.items()
        if not each.endswith("=") and each[0] != "*" and key not in required
    ]
    named = {name(each) for each in old if each[0] != "/"}
    return problems + [f"{key} lost its name" for key in named if now.get(key, " ")[0] == "/"]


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

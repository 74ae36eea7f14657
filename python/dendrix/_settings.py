"""Keyword arguments as keys of a study file."""

import functools
import os
from collections.abc import Mapping
from typing import Any

from dendrix._call import call, core

type PathLike = str | os.PathLike[str]

_SECTIONS = ("seed", "simulation", "parameters", "surrogate", "sampling", "cost")


@functools.cache
def _full_keys() -> dict[str, str]:
    """The keys that may be given without their section."""
    keys = {"snapshots": "surrogate.snapshots", "target_r2": "sampling.target_r2"}
    keys["phase_range"] = "simulation.phase_range"
    for model in ("kobayashi", "external"):
        defaults = call(core.settings, overrides={"simulation.model": model})
        for section in ("simulation", "sampling"):
            keys |= {name: f"{section}.{name}" for name in defaults[section]}
    return keys


def _parameter(value: Any) -> Any:
    is_range = isinstance(value, tuple) and len(value) == 2
    return {"min": value[0], "max": value[1]} if is_range else value


def overrides_of(settings: Mapping[str, Any]) -> dict[str, Any]:
    """What `--set` would be given. A name that is no key of a study file is a parameter's."""
    overrides: dict[str, Any] = {}
    for name, value in settings.items():
        if name == "surrogate" and isinstance(value, str):
            overrides["surrogate.model"] = value
        elif name == "parameters" and isinstance(value, Mapping):
            overrides[name] = {key: _parameter(item) for key, item in value.items()}
        elif name in _full_keys():
            overrides[_full_keys()[name]] = value
        elif name in _SECTIONS or ("." in name and not name.startswith("parameters.")):
            overrides[name] = value
        else:
            overrides[name] = _parameter(value)
    return overrides


def path_of(name: str, path: PathLike | None) -> str | None:
    if path is None or isinstance(path, str | os.PathLike):
        return path if path is None else os.fspath(path)
    raise TypeError(f"{name} must be a path, not {type(path).__name__}")


def main_field(settings: Mapping[str, Any]) -> str:
    """The name of the field that a study predicts."""
    return str(next(iter(settings["simulation"].get("outputs", ["phi"]))))

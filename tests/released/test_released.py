"""A program that follows the manual keeps working: today's answers may only add keys."""

import json
from math import isclose

import pytest

from tests.released.questions import PARTS, answers, file_of


def differences(old, new, where):
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from differences(old[key], new.get(key, KeyError(key)), f"{where} > {key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where} > {index}")
    elif type(old) is not type(new) or not (
        isclose(old, new, rel_tol=1e-9, abs_tol=1e-9) if isinstance(old, float) else old == new
    ):
        yield f"{where}: {old!r} has become {new!r}"


@pytest.mark.parametrize("part", PARTS)
def test_what_the_manual_showed_is_still_answered(part, tmp_path):
    recorded = dict(map(json.loads, file_of(part).read_text("utf-8").splitlines()))
    assert recorded
    found = list(differences(recorded, answers(part, tmp_path), part))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("new", [{}, {"a": [1]}, {"a": [1, 0.6]}, {"a": [True, 0.5]}, {"a": None}])
def test_only_an_added_key_is_no_difference(new):
    old = {"a": [1, 0.5]}
    assert list(differences(old, new, ""))
    assert not list(differences(old, old | {"b": new}, ""))

"""The set-up form offers every rule, and refuses just what the host would."""

from itertools import product

from shutthebox import Rules, ShutTheBoxError
from shutthebox.engine.rules import OPTIONS
from shutthebox.reports.setup import setup_form
from shutthebox.table.commands import starting
from shutthebox.table.dice_kinds import DICE_KINDS

FORM = setup_form()


def test_every_rule_is_asked_for_and_every_house_rule_has_a_group_and_examples():
    assert {each["name"] for each in FORM["options"]} == set(OPTIONS)
    assert {each["rules"].get("mode", "classic") for each in FORM["games"]} == set(
        OPTIONS["mode"].values
    )
    for option in FORM["options"]:
        if "values" in option and option["name"] != "mode":
            assert option["group"]
            assert all(each["example"] for each in option["values"]), option["name"]


def on_offer(chosen):
    def met(needs):
        return all(chosen[name] in values for name, values in needs.items() if name in chosen)

    return all(
        value == OPTIONS[name].default
        or (met(OPTIONS[name].needs) and met(OPTIONS[name].wording(value).needs))
        for name, value in chosen.items()
    )


def test_the_form_names_a_clash_exactly_where_the_host_would_refuse():
    names, refusals = ("mode", "order", "one_die", "operations", "moves", "doubles"), 0
    for *values, dice in product(*(OPTIONS[name].values for name in names), DICE_KINDS):
        chosen = dict(zip(names, values, strict=True))
        if not on_offer(chosen):
            continue
        given = chosen | {"dice": dice}
        clash = any(all(given[n] in v for n, v in e["when"].items()) for e in FORM["clashes"])
        try:
            starting.make("phone", [], {}, Rules(**chosen), dice_kind=dice, open=True)
        except ShutTheBoxError:
            refusals += 1
            assert clash, given
        else:
            assert not clash, given
    assert refusals > 100

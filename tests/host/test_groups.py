"""Which group an evening is in, who is who there, its seasons, and sending an evening on."""

import json

import pytest

from shutthebox import InvalidRecord, InvalidRules, loads
from shutthebox.host.rows import group_tag
from shutthebox.reports.history.names import joined
from shutthebox.table.refusals import NoSuchTable, NotNow
from tests.phones import Phone, person

CLUB = "Ada Bob Cy Di"
A_DAY = 24 * 3600


def meet(phone, names, **rules):
    """An evening of one game, on a new day, which the first of them wins."""
    phone.hosting.now += A_DAY
    turns = [[n] for n in range(1, len(names.split()) + 1)]
    return phone.kept(*turns, names=names.split(), **rules)


def companies(phone):
    return sorted((" ".join(sorted(e["people"])), e["games"]) for e in phone.ask("groups"))


def wins(phone, name=None, **period):
    return {name: won for name, won, _ in phone.league(name, **period)}


def named(phone, name="Club"):
    return phone.ask("name_group", group=phone.group()["id"], name=name)


def play_on(phone, lobby):
    view = phone.at(lobby, "start")
    return phone.score(view, *([n] for n in range(1, len(view["seats"]) + 1)))


def test_evenings_fall_into_groups_by_who_came(ada):
    for names in (CLUB, "Ada Bob Gran", "bob Cy Di Ed Flo", "Ada Gran Bob", "Cy Di Ada", "Ed Zed"):
        meet(ada, names)
    ada.kept([1], names=["Ada"])
    ada.at(ada.make("Ada", "random"), "end")
    assert companies(ada) == [
        ("Ada", 1),
        ("Ada Bob Gran", 2),
        ("Ada Cy Di Ed Flo bob", 3),
        ("Ed Zed", 1),
    ]


def test_the_first_screen_has_a_group_only_once_it_has_met_again_or_has_a_name(ada):
    meet(ada, CLUB)
    ada.kept([1], [2], [3], [4], names=CLUB.split())
    assert ada.ask("regular_groups") == []
    meet(ada, CLUB)
    assert [len(each["people"]) for each in ada.ask("regular_groups")] == [4]
    named(ada)
    for names in ("Ed Flo", "Gus Hal", "Ivy Jo"):
        meet(ada, names)
    assert [each["name"] for each in ada.ask("regular_groups")] == ["Club"]


def test_each_phone_at_a_shared_table_has_groups_of_its_own(ada):
    bo, view = ada.another(), ada.make("Ada", open=True, dice="score-only")
    bo.at(view, "join", name="Bo")
    bo.act(ada.act(ada.at(view, "start"), score=3), score=4)
    group = named(ada)
    assert (wins(bo), bo.group()["name"]) == (wins(ada), "")
    for name, fields in [("league", {}), ("close_season", {}), ("next_evening", {})]:
        with pytest.raises(NoSuchTable):
            bo.ask(name, group=group, **fields)
    with pytest.raises(NotNow):
        bo.another().ask("move_evening", evening=view["id"], to={})


def test_a_league_loads_only_its_own_games(ada):
    for names in (CLUB, "Ed Flo", "Ed Flo", CLUB):
        meet(ada, names)
    ada.ask("league", group=(group := named(ada)))
    loaded = ada.hosting.loaded
    assert len(loaded.tagged[group_tag(ada.device, group)]) == 2
    assert sum(key.startswith(("entry", "table", "evening")) for key in loaded.rows) == 2


def test_the_next_evening_has_the_usual_game_and_everyone_who_has_ever_come(ada):
    meet(ada, CLUB)
    view = ada.at(meet(ada, "Cy Ada Di", stake=2), "rematch")
    view = ada.at(ada.score(view, [1], [2], [3]), "rematch", lobby=True)
    ada.at(view, "change_rules", rules={"tiles": 12}, dice="score-only", hints=True)
    play_on(ada, view)
    lobby = ada.ask("next_evening", group=named(ada))
    assert (lobby["rules"]["stake"], lobby["rules"]["tiles"], lobby["dice"]) == (2, 9, "score-only")
    assert [each["name"] for each in lobby["seats"] + lobby["bench"]] == ["Cy", "Ada", "Di", "Bob"]
    assert ada.at(lobby, "deal_in", person=person(lobby, "Bob"))["yours"] == [0, 1, 2, 3]


def test_an_evening_begun_from_a_group_is_in_it_whoever_comes(ada):
    lobby = ada.ask("next_evening", group=ada.ask("name_group", name="New club"))
    for name in ("Ed", "Flo"):
        ada.at(lobby, "join", name=name)
    play_on(ada, lobby)
    assert wins(ada, "New club") == {"Ed": 1, "Flo": 0}


def test_a_regular_who_is_renamed_keeps_their_past_and_a_later_namesake_does_not_get_it(ada):
    for _ in range(2):
        meet(ada, "Bob Ada Cy Di")
    lobby = ada.ask("next_evening", group=named(ada))
    ada.at(lobby, "rename", person=person(lobby, "Bob"), to="Robert")
    play_on(ada, lobby)
    meet(ada, "Bob Ada Cy Di")
    assert wins(ada) == {"Robert": 3, "Bob": 1, "Ada": 0, "Cy": 0, "Di": 0}


def test_two_names_are_joined_after_a_preview_and_can_be_parted_again(ada):
    meet(ada, "Robert Ada Cy Di")
    meet(ada, "Bob Ada Cy Di")
    apart, both = wins(ada), {"group": named(ada), "name": "Bob", "other": "Robert"}
    said = ada.ask("preview_same_person", **both)["words"]
    assert said == "Bob's 1 game will count as Robert's, who will then have won 2 of 2."
    assert wins(ada) == apart
    ada.ask("same_person", **both)
    play_on(ada, ada.ask("next_evening", group=both["group"]))
    assert wins(ada) == {"Robert": 3, "Ada": 0, "Cy": 0, "Di": 0}
    rows = ada.ask("spreadsheet", group=both["group"])["rows"]
    assert "Bob" not in json.dumps([rows, ada.ask("rivals", group=both["group"], name="Ada")])
    ada.ask("same_person", **both | {"other": None})
    assert wins(ada) == apart | {"Robert": 2}


def test_two_who_have_played_each_other_are_never_one(ada):
    meet(ada, "Robert Ada Cy Di")
    meet(ada, "Bob Ada Cy Di")
    group = named(ada)
    assert not ada.ask("preview_same_person", group=group, name="Bob", other="Ada")["possible"]
    with pytest.raises(NotNow, match="have played each other"):
        ada.ask("same_person", group=group, name="Bob", other="Ada")
    ada.ask("same_person", group=group, name="Bob", other="Robert")
    meet(ada, "Bob Robert Ada Cy Di")
    assert wins(ada) == {"Robert": 2, "Bob": 1, "Ada": 0, "Cy": 0, "Di": 0}


def test_a_closed_season_keeps_its_table_until_it_is_reopened(ada):
    first, group = meet(ada, "Ada Bo"), named(ada)
    ada.ask("close_season", group=group)
    with pytest.raises(NotNow, match="no games yet"):
        ada.ask("close_season", group=group)
    meet(ada, "Bo Ada")
    [(since, until)] = ada.group()["seasons"]
    ada.correct(first, 1, 0, 9)
    assert wins(ada, since=since, until=until) == {"Ada": 1, "Bo": 0}
    assert (wins(ada), wins(ada, since=0)) == ({"Bo": 1, "Ada": 0}, {"Bo": 2, "Ada": 0})
    for _ in range(2):
        ada.ask("reopen_season", group=group, until=until)
    assert (ada.group()["seasons"], wins(ada)) == ([], {"Bo": 2, "Ada": 0})


def test_an_evening_is_moved_whole_and_its_later_games_follow(ada):
    meet(ada, "Ada Bo")
    view, group = meet(ada, "Ada Bo"), named(ada)
    ada.ask("move_evening", evening=view["id"], to={"name": "At home"})
    ada.score(ada.at(view, "rematch"), [2], [1])
    assert (wins(ada, "Club"), wins(ada, "At home")) == ({"Ada": 1, "Bo": 0}, {"Ada": 1, "Bo": 1})
    assert ada.ask("move_evening", evening=view["id"], to={"name": " club"}) == group
    assert wins(ada, "Club") == {"Ada": 2, "Bo": 1}
    with pytest.raises(InvalidRules, match="called at home already"):
        ada.ask("name_group", group=group, name="at home")


def test_an_evening_from_paper_has_its_own_date_which_can_be_corrected(ada):
    meet(ada, "Ada Bo")
    group, october = named(ada), {"since": 1_790_812_800, "until": 1_793_491_200}
    view = play_on(ada, ada.ask("next_evening", group=group, dated="2026-10-09T20:00+13:00"))
    second = ada.score(ada.at(view, "rematch"), [2], [1])
    assert (wins(ada, **october), loads(ada.at(second, "record")).notes["date"]) == (
        {"Ada": 1, "Bo": 1},
        "2026-10-09",
    )
    ada.ask("date_evening", evening=view["id"], dated="2026-11-06T20:00+13:00")
    assert (wins(ada, **october), wins(ada, evening=view["id"])) == ({}, {"Ada": 1, "Bo": 1})
    for wrong in ("2027-06-01T20:00+00:00", "2026-10-09", "last Friday"):
        with pytest.raises(InvalidRules):
            ada.ask("next_evening", group=group, dated=wrong)


def test_a_backup_joins_groups_by_name_and_loses_no_season(ada):
    other = Phone()
    meet(ada, "Ada Bo")
    ada.ask("close_season", group=named(ada, "Club"))
    meet(other, "Cy Di")
    named(other, "club")
    other.ask("restore", ada.back_up())
    assert (companies(other), len(other.group()["seasons"])) == ([("Ada Bo Cy Di", 2)], 1)


# Sending an evening


def sent(phone, view):
    return phone.ask("send_evening", group=phone.group()["id"], evening=view["id"])


def take(phone, link, **same_as):
    to = {"id": phone.ask("match_evening", text=link)["group"] or ""}
    return phone.ask("take_evening", text=link, to=to, same_as=same_as)["words"]


def test_a_sent_evening_is_that_alone_and_asks_only_about_names_that_it_cannot_place(ada):
    cy = Phone()
    meet(ada, "Robert Ada Cy Di Ed")
    meet(ada, "Ada Gran")
    meet(cy, "Secret Cy Di ada Rob")
    view = meet(cy, "Rob ada Cy Di Zed")
    cy.at(view, "rematch")
    link, file = sent(cy, view).values()
    assert "Secret" not in file
    assert cy.device not in file
    match = ada.ask(
        "match_evening", text=f"Friday:\nhttps://example.org/#/e/{link[:50]}\n{link[50:]}."
    )
    assert (match["absent"], match["new_games"]) == (["Robert", "Ed"], 1)
    assert match["unsure"] == [
        {"name": "Rob", "likeliest": "Robert"},
        {"name": "Zed", "likeliest": "Ed"},
    ]
    with pytest.raises(NotNow, match="Only one of them can be Ed"):
        take(ada, link, Rob="Ed", Zed="Ed")
    assert take(ada, link, Rob="Robert") == "1 game was added."
    assert (companies(ada)[0], ada.unfinished()) == (("Ada Gran", 1), [])
    assert wins(ada) == {"Robert": 2, "ada": 0, "Cy": 0, "Di": 0, "Ed": 0, "Zed": 0}
    later = sent(cy, meet(cy, "Rob ada Cy Di Zed"))["link"]
    assert ada.ask("match_evening", text=later)["unsure"] == []


def test_taking_an_evening_in_says_what_was_added_what_was_corrected_and_in_which_season(ada):
    cy = Phone()
    first = meet(cy, "Ada Cy")
    take(ada, sent(cy, first)["link"])
    ada.ask("close_season", group=ada.group()["id"])
    cy.at(first, "correct", revision=cy.look(first)["revision"], round=1, seat=0, left=[9])
    assert take(ada, sent(cy, first)["link"]) == "1 game was brought up to date."
    cy.hosting.now += 60
    cy.score(cy.at(first, "rematch"), [1], [2])
    assert take(ada, sent(cy, first)["link"]) == "1 game was added."
    late = Phone()
    late.hosting.now -= 10**6
    assert "season is closed" in take(ada, sent(late, meet(late, "Ada Cy"))["link"])


def test_a_name_that_has_been_joined_is_sent_and_shown_as_it_is_now(ada):
    meet(ada, "Bob Ada Cy Di")
    view = meet(ada, "Robert Ada Cy Di")
    ada.ask("same_person", group=ada.group()["id"], name="Robert", other="Bob")
    assert "Robert" not in sent(ada, view)["file"]
    assert "Robert" not in str(ada.group(evening=view["id"])["listed"])


def test_taking_an_evening_in_again_doubles_nothing_and_brings_what_is_new(ada):
    cy = Phone()
    view = meet(cy, "Ada Cy", stake=1)
    first = sent(cy, view)
    from_file = ada.ask("restore", first["file"].encode("utf-16"))["link"]
    assert ada.ask("groups") == []
    assert [take(ada, each) for each in (from_file, first["link"])][1] == "It was here already."
    cy.score(cy.at(cy.correct(view, 1, 0, 9), "rematch"), [3], [2])
    assert take(ada, sent(cy, view)["link"]) == "1 game was added. 1 game was brought up to date."
    assert take(ada, first["link"]) == take(cy, sent(ada, ada.group()["evenings"][0])["link"])
    assert ada.league() == cy.league() == [("Cy", 2, 2), ("Ada", 0, -2)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda link: link[:-20], "cut short"),
        (lambda link: link[:30] + link[31:], "damaged"),
        (lambda link: f"2{link[1:]}", "newer"),
        (lambda _: "", "damaged"),
    ],
)
def test_a_spoilt_link_says_so_and_changes_nothing(ada, spoil, cause):
    link = sent(cy := Phone(), meet(cy, "Ada Cy"))["link"]
    with pytest.raises(InvalidRecord, match=cause):
        ada.ask("take_evening", text=spoil(link), to={}, same_as={})
    assert ada.hosting.store.rows == {}


def test_an_evening_that_the_rules_do_not_allow_is_refused(ada):
    file = sent(cy := Phone(), meet(cy, "Ada Cy"))["file"].replace("left 2", "score 46")
    with pytest.raises(InvalidRecord, match="would score 46"):
        take(ada, ada.ask("restore", file.encode())["link"])


def test_names_that_two_devices_joined_in_opposite_ways_are_one_person():
    joins = {"bob": "Robert", "robert": "Bob", "rob": "Robert"}
    assert {joined(name, joins) for name in ("Bob", "Robert", "Rob")} == {"Bob"}


def test_an_evening_that_does_not_exist_is_not_called_damaged(ada):
    with pytest.raises(NotNow, match="none of this device's groups"):
        ada.ask("date_evening", evening="nothing", dated="2026-01-01")

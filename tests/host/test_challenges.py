"""Playing by a link. Each phone has a host of its own, as each has its own app."""

import json
from itertools import permutations

import pytest

from shutthebox import ShutTheBoxError
from shutthebox.device.calls import DEVICE
from shutthebox.host.rows import Write
from tests.phones import TODAY, Phone
from tests.table.tables import rows_of
from tests.test_samples import SAMPLES


def play(phone, view, pick=0, rounds=99):
    """Takes the first flip on offer, or the last, for so many rounds."""
    while not view["over"] and view["seats"][0]["turns"] < rounds:
        seat = view["seats"][0]
        if seat["answering"] and not seat["flips"]:
            view = phone.at(view, "admit_stuck", seat=0, step=seat["step"])
        elif seat["flips"]:
            view = phone.act(view, flip=seat["flips"][pick])
        else:
            view = phone.act(view, throw=seat["throws"][pick])
    return view


def take_up(link, name, pick=0, phone=None):
    """Gives a phone that has played a link's challenge, its table, and the link it sends on."""
    phone = phone or Phone()
    view = play(phone, phone.ask("open_link", text=link), pick)
    return phone, view, phone.at(view, "share", name=name)


def table(phone, view):
    return [
        (e["place"], e["name"], e["scores"]) for e in phone.look(view)["challenge"]["standings"]
    ]


@pytest.fixture
def sent(ada):
    """Ada's finished challenge, and its link."""
    view = play(ada, ada.ask("challenge", rules={}))
    return view, ada.at(view, "share", name="Ada")


def test_whoever_opens_it_sees_who_asks_and_gets_the_same_dice_with_no_hint_or_undo(ada):
    own = ada.ask("challenge", rules={"rounds": 2, "tiles": 10})
    bo = Phone()
    view = bo.ask("open_link", text=ada.at(own, "share", name="Ada"))
    assert (view["challenge"]["asker"], view["rules"]) == ("Ada", own["rules"])
    begun = bo.move(bo.move(view))
    for name, fields in {
        "hint": {"seat": 0},
        "undo": {"revision": begun["revision"]},
        "end": {},
    }.items():
        with pytest.raises(ShutTheBoxError):
            bo.at(begun, name, **fields)
    ends = play(ada, own), play(bo, bo.look(view))
    assert ends[0]["sheet"][1] == ends[1]["sheet"][1]


def test_the_others_scores_are_seen_after_each_round_and_never_before(ada, sent):
    hers, link = sent
    bo = Phone()
    view = bo.ask("open_link", text=link)
    for rounds in range(5):
        view = play(bo, view, -1, rounds)
        assert table(bo, view) == [(None, "Ada", [score for [score] in hers["sheet"][:rounds]])]


def test_links_merge_in_any_order_and_any_number_of_times(ada, sent):
    view, link = sent
    others = [take_up(link, name, pick) for name, pick in [("Bo", -1), ("Ada", -1), ("Cy", 0)]]
    everyone = [(ada, view, link), *others]
    for (phone, _, _), order in zip(everyone, list(permutations(everyone))[::5], strict=False):
        for _, _, text in order * 2:
            phone.ask("open_link", text=text)
    [same] = {json.dumps(table(phone, own)) for phone, own, _ in everyone}
    assert sorted(name for _, name, _ in json.loads(same)) == ["Ada", "Ada 2", "Bo", "Cy"]
    revision = ada.look(view)["revision"]
    assert ada.ask("open_link", text=others[0][2])["revision"] == revision


def test_there_is_one_try_and_ones_own_result_stands_whatever_a_link_says(ada):
    view = ada.ask("challenge", rules={})
    twin = Phone()
    twin.ask("restore", ada.back_up())
    late = Phone()
    late.ask("restore", ada.back_up())
    mine = play(ada, view)
    link = ada.at(view, "share", name="Ada")
    _, theirs, _ = take_up(link, "Ada", -1, late)
    assert theirs["sheet"] == mine["sheet"], "her new phone takes her result, and gives no new try"
    [unfinished] = twin.unfinished()
    forked = play(twin, twin.look(unfinished), -1)
    assert forked["sheet"] != mine["sheet"]
    again = ada.ask("open_link", text=twin.at(forked, "share", name="Ada"))
    assert (again["id"], again["sheet"], table(ada, again)) == (mine["id"], mine["sheet"], [])


def test_a_link_that_is_refused_changes_nothing(ada, sent):
    bo = Phone()
    with pytest.raises(ShutTheBoxError, match="cut short"):
        bo.ask("open_link", text=sent[1][:-3])
    assert bo.hosting.store.rows == {}


def test_the_card_says_where_the_choices_parted_and_the_running_score(ada, sent):
    view, link = sent
    bo, his, back = take_up(link, "Bo", -1)
    ada.ask("open_link", text=back)
    [hers], [theirs] = ada.at(view, "card")["rivals"], bo.at(his, "card")["rivals"]
    assert hers["parting"].startswith("In round 1, on ")
    assert ("Your choice was better" in hers["parting"], hers["running"]) == (True, None)
    assert "Their choice was better" in theirs["parting"]

    second = play(ada, ada.ask("challenge", rules=view["rules"]))
    ada.ask("open_link", text=take_up(ada.at(second, "share", name="Ada"), "Bob", -1, bo)[2])
    wins = sum(table(ada, each)[0][1] == "Ada" for each in (view, second))
    [rival] = ada.at(second, "card")["rivals"]
    assert rival["running"] == f"Wins so far: you {wins}, Bob {2 - wins}."
    assert ada.ask("rivals", group="links", name="Ada") == [
        {"name": "Bob", "won": wins, "lost": 2 - wins, "level": 0}
    ]


def test_it_is_one_game_in_history_and_a_backup_and_namesakes_stay_two(ada, sent):
    _, link = sent
    before = ada.back_up()
    one, other = take_up(link, "Bo", -1)[2], take_up(link, "Bo")[2]
    ada.ask("open_link", text=one)
    [game] = ada.history()["games"]
    assert (game["names"], game["title"]) == (["Ada", "Bo"], "Challenge · 5 rounds")

    new = Phone()
    new.ask("restore", before)
    new.ask("open_link", text=other)
    new.ask("restore", ada.back_up())
    assert len(new.history()["games"]) == 1
    assert sorted(name for name, _, _ in new.league()) == ["Ada", "Bo", "Bo 2"]


def test_the_days_link_gathers_friends_on_its_card_and_keeps_the_streak(ada):
    view = play(ada, ada.ask("make", daily=TODAY, players=[{"unnamed": True}]))
    bo, his, back = take_up(ada.at(view, "share", name="Ada"), "Bo", -1)
    assert ada.ask("open_link", text=back)["id"] == view["id"]
    assert (his["day"], table(ada, view)) == (TODAY, table(bo, his))
    for phone, own in [(ada, view), (bo, his)]:
        assert phone.ask("home")["daily"] == {"status": "over", "streak": 1}
        assert phone.ask("days")["days"][TODAY]["total"] == own["totals"][0]
        assert len(phone.at(own, "card")["boxes"]) == 5


def test_where_a_shut_box_wins_whoever_shuts_it_stops_there_and_comes_first():
    seen = 0
    for _ in range(12):
        ada = Phone()
        view = play(ada, ada.ask("challenge", rules={"tiles": 6, "shut": "wins", "rounds": 3}))
        bo, his, _ = take_up(ada.at(view, "share", name="Ada"), "Bo", -1)
        if any(0 in scores for _, _, scores in table(bo, his)):
            seen += 1
            assert all((place == 1) == (scores[-1] == 0) for place, _, scores in table(bo, his))
    assert seen > 3


@pytest.mark.parametrize("own_dice", [False, True])
def test_a_teacher_hands_a_game_out_and_the_codes_that_she_scans_add_up(ada, own_dice):
    made = ada.ask("challenge", rules={"rounds": 2}, for_class=True, own_dice=own_dice, sums=True)
    hand_out = ada.at(made, "share")
    pupils = [take_up(hand_out, name) for name in ("Sam", "Sam", "Kit")]
    tablet, view, _ = pupils[0]
    assert view["seats"][0]["sums"]
    fourth = play(tablet, tablet.at(view, "next_pupil"))
    codes = [code for _, _, code in pupils] + [tablet.at(fourth, "share", name="Lee")]
    assert len({str(each["sheet"]) for _, each, _ in pupils}) == (3 if own_dice else 1)

    for teacher in (ada, Phone()):  # Her camera may open another browser.
        for code in codes * 2:
            collected = teacher.ask("open_link", text=code)
        results = teacher.at(collected, "results")
        totals = [each["totals"][0] for _, each, _ in pupils] + fourth["totals"]
        assert ([e["total"] for e in results["pupils"]], results["turns"]) == (totals, 8)
        assert sorted(e["name"] for e in results["pupils"]) == ["Kit", "Lee", "Sam", "Sam 2"]
        assert teacher.at(collected, "share") == hand_out
    assert ada.ask("open_link", text=codes[0])["id"] == made["id"]
    assert tablet.look(view)["challenge"]["standings"] == []


@pytest.mark.parametrize("own_dice", [False, True])
def test_a_throw_that_a_whole_class_was_given_counts_once(ada, own_dice):
    made = ada.ask("challenge", rules={"rounds": 2}, for_class=True, own_dice=own_dice)
    for name in ("Sam", "Kit", "Lee"):  # They all choose alike.
        ada.ask("open_link", text=take_up(ada.at(made, "share"), name)[2])
    results = ada.at(made, "results")
    rows = rows_of(results["spreadsheet"])
    for total, seen, _ in results["throws"]:
        by_each = [row[f"threw_{total}"] for row in rows]
        assert seen == (sum(by_each) if own_dice else by_each[0])
    assert sum(seen for _, seen, _ in results["throws"]) >= 4


def test_a_version_1_link():
    phone = Phone()
    for line in (SAMPLES / "link-v1.txt").read_text("utf-8").splitlines():
        link, expected = line.split(" ", 1)
        view = phone.ask("open_link", text=link)
        if view["challenge"]["collects"]:
            found = [[e["name"], e["shown_score"]] for e in view["seats"]]
        else:
            found = [[name, sum(scores)] for _, name, scores in table(phone, play(phone, view))]
        assert found == json.loads(expected)


def test_a_version_1_quick_game():
    phone = Phone(device=DEVICE)
    rows = json.loads((SAMPLES / "quick-game-v1.json").read_bytes())
    assert phone.hosting.store.commit([Write(**each) for each in rows])
    for _ in range(2):
        phone.ask("adopt_quick_game")
    day, plain = map(phone.look, phone.unfinished())
    assert (plain["seats"][0]["open"], plain["revision"]) == ([1, 2, 3, 4, 5, 6, 8, 9], 6)
    assert (day["day"], day["actions"], day["challenge"]["asker"]) == (TODAY, 1, "Zoë")


def test_a_corrected_name_reaches_everyone_whichever_link_comes_last(ada, sent):
    view, misspelt = sent
    bo, his, _ = take_up(misspelt, "Bo", -1)
    for link in (ada.at(view, "share", name="Adah"), misspelt):
        bo.ask("open_link", text=link)
    assert {name for _, name, _ in table(bo, his)} == {"Adah", "Bo"}


@pytest.mark.parametrize("daily", [False, True])
def test_a_new_phone_that_opens_links_before_its_restore_is_still_the_same_person(ada, daily):
    made = ada.ask("make", daily=TODAY, players=[{"unnamed": True}]) if daily else None
    view = play(ada, made or ada.ask("challenge", rules={}))
    bo, his, back = take_up(ada.at(view, "share", name="Ada"), "Bo", -1)
    second = play(bo, bo.ask("challenge", rules={"rounds": 1}))
    new = Phone()
    opened = [new.ask("open_link", text=each) for each in (back, bo.at(second, "share", name="Bo"))]
    new.ask("restore", ada.back_up())
    assert table(new, opened[0]) == table(bo, his)
    for each in opened:
        bo.ask("open_link", text=new.at(play(new, new.look(each)), "share", name="Ada"))
    for phone in (new, bo):
        assert sorted(name for name, _, _ in phone.league()) == ["Ada", "Bo"]
        assert (len(phone.history()["games"]), phone.unfinished()) == (2, [])


def test_a_fellow_players_backup_doubles_no_game_and_numbering_joins_nobody(ada, sent):
    phones = [take_up(sent[1], name, -1) for name in ("Bo", "Bo", "Bo 2")]
    for _, _, link in phones:
        ada.ask("open_link", text=link)
    ada.ask("restore", phones[0][0].back_up())
    assert (len(ada.history()["games"]), len(ada.league())) == (1, 4)


def test_a_teachers_two_browsers_come_together_in_a_restore(ada):
    hand_out = ada.at(ada.ask("challenge", rules={"rounds": 1}, for_class=True), "share")
    codes, other = [take_up(hand_out, name)[2] for name in "ABC"], Phone()
    view = ada.ask("open_link", text=codes[0])
    for code in codes[1:]:
        other.ask("open_link", text=code)
    ada.ask("restore", other.back_up())
    assert [each["name"] for each in ada.at(view, "results")["pupils"]] == [*"ABC"]
    pupil = Phone()
    own = pupil.ask("open_link", text=hand_out)
    assert pupil.ask("open_link", text=codes[0])["id"] == own["id"], "a classmate's shows nothing"


def test_a_link_from_a_later_time_zone_counts_for_the_streak(ada):
    east = Phone()
    east.today = "2026-12-26"
    view = play(east, east.ask("make", daily=east.today, players=[{"unnamed": True}]))
    play(ada, ada.ask("make", daily=TODAY, players=[{"unnamed": True}]))
    take_up(east.at(view, "share", name="Bo"), "Ada", phone=ada)
    ada.today = east.today
    assert ada.ask("home")["daily"] == {"status": "over", "streak": 2}


def test_a_personal_best_counts_the_games_that_friends_have_played_too(ada):
    totals = []
    for pick in (-1, 0, -1, 0, -1):
        view = play(ada, ada.ask("challenge", rules={}), pick)
        ada.ask("open_link", text=take_up(ada.at(view, "share", name="Ada"), "Bo")[2])
        best = bool(totals) and view["totals"][0] < min(totals)
        assert ada.at(view, "card")["personal_best"] == best
        totals += view["totals"]


def quick_rows(id, game):
    entry = json.dumps([id, id, "playing", 1e9, "{}", [id], ["You"], 0])
    return [Write(f"table {id}", json.dumps(game)), Write(f"entry {id}", entry, ["quick"])]


def test_the_quick_path_gives_no_second_try_and_a_damaged_game_holds_nothing_up(ada):
    play(ada, ada.ask("challenge", rules={"rounds": 1}))
    (new := Phone(device=DEVICE)).ask("restore", ada.back_up())
    first = play(ada, ada.ask("challenge", rules={}))
    link = ada.at(first, "share", name="Ada")
    again = {"date": TODAY, "moves": ["0 roll 1 1"], "seed": link.split(".")[1], "rounds": 5}
    writes = quick_rows("bad", {"date": TODAY, "moves": ["0 flip 9"]})
    assert new.hosting.store.commit(writes + quick_rows("again", again | {"links": [link]}))
    for _ in range(2):
        new.ask("adopt_quick_game")
    assert new.hosting.store.load(tags=["quick"])[1] == {"quick": []}
    assert new.ask("look", id="again")["sheet"] == first["sheet"]


def test_a_box_that_was_shut_in_a_challenge_wins_nothing_in_its_log_or_its_review(ada):
    def tries():
        while True:
            view = play(ada, ada.ask("challenge", rules={"tiles": 6, "rounds": 10}))
            yield view, 0 in (row[0] for row in view["sheet"])

    view = next(view for view, has_shut in tries() if has_shut)
    assert "won" not in view["ending"]
    assert view["log"][-1][1].endswith(view["ending"])
    assert ada.at(view, "review")["ending"] == view["ending"]

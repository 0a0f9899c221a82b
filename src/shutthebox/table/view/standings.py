"""How the others did in a challenge, as far as its player has come."""

from shutthebox.engine.modes import mode_of
from shutthebox.table.challenge import Challenge, scores_from, scores_in
from shutthebox.table.commands.challenging import gathered, names_at, own_mark
from shutthebox.table.table import Table
from shutthebox.table.view.shape import ChallengeView, Standing


def challenge_view(table: Table) -> ChallengeView | None:
    if not table.seed:
        return None
    challenge = table.challenge or Challenge(table.seed)
    return {
        "asker": challenge.asker,
        "name": challenge.name,
        "for_class": challenge.for_class,
        "collects": table.collects,
        "standings": _standings(table) if challenge.others and not table.collects else [],
    }


def _standings(table: Table) -> list[Standing]:
    """Lists the standings, with no score for a round that the player has yet to finish."""
    assert table.challenge
    names, seed = names_at(table), table.challenge.seed
    scores = {
        mark: list(scores_from(table.rules, seed, each.choices))
        for mark, each in table.challenge.others.items()
    }
    if table.status != "over":
        seen = table.record_so_far().game.seats[0].turns
        return [
            Standing(name=names[mark], scores=scores[mark][:seen], place=None, own=False)
            for mark in sorted(scores)
        ]
    scores = {own_mark(table): scores_in(table.record_so_far()), **scores}
    together = gathered(table).record_so_far().game
    places = dict(zip(scores, mode_of(together.rules).places(together), strict=True))
    return [
        Standing(
            name=names[mark],
            scores=scores[mark],
            place=places[mark],
            own=mark == own_mark(table),
        )
        for mark in sorted(scores, key=lambda each: (places[each], each))
    ]

"""Single turns played out with dice, from any position, for a class to watch."""

from collections import defaultdict
from collections.abc import Sequence
from random import choice, choices

from shutthebox.analysis.solver.chain import Chain
from shutthebox.analysis.solver.moves import Moves


def play_out(moves: Moves, chain: Chain, starts: Sequence[int], turns: int) -> list[int]:
    """Gives the turns' scores. It avoids `numpy.random`, which would add 1 MB to the app."""
    steps: dict[int, tuple[list[int], list[float]]] = defaultdict(lambda: ([], []))
    columns = chain.source.tolist(), chain.target.tolist(), chain.chances().tolist()
    for source, target, chance in zip(*columns, strict=True):
        steps[source][0].append(target)
        steps[source][1].append(chance)

    def score(position: int) -> int:
        while position in steps:
            [position] = choices(*steps[position])
        return int(moves.scores[position % moves.count])

    return [score(choice(starts)) for _ in range(turns)]

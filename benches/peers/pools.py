"""`prob run --exact` on pools as a player writes them, beside icepool's own way of asking."""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

ROUNDS = 5


@dataclass(frozen=True)
class Pool:
    name: str
    rules: str
    # Takes the icepool module.
    peer: Callable[[Any], Any]
    target: float


def pairs_won(icepool: Any) -> Any:
    def both(mine: Any, theirs: Any) -> tuple[Any, Any]:
        return mine.sort_pair(">", theirs).size(), theirs.sort_pair(">", mine).size()

    wins = icepool.multiset_function(both)(icepool.d(6).pool(14), icepool.d(6).pool(14))
    return wins.map(lambda mine, theirs: mine > theirs).probability(True)


def full_house(icepool: Any) -> Any:
    counts = icepool.Deck(range(13), times=4).deal(17).all_counts()
    return counts.map(lambda most: most[0] >= 3 and most[1] >= 2, star=False).probability(True)


def all_pools() -> list[Pool]:
    risk = """mine = pool(14, 6); theirs = pool(14, 6); net = 0
        for i in 0 to 13 {
            if mine[i] > theirs[i] { net += 1 } elif mine[i] < theirs[i] { net -= 1 }
        }
        report net > 0"""
    scores = """scores = reversed(sorted([roll("4d6kh3") for i in 1 to 60]))
        report mean(sum(scores[0 to 29]))"""
    hand = "ranks = sorted(draw([4] * 13, 17)); report ranks[12] >= 3 and ranks[11] >= 2"
    return [
        Pool("Best 50 of 150 d10", "report mean(sum(pool(150, 10)[0 to 49]))",
             lambda icepool: icepool.d(10).highest(150, 50).mean(), 10),
        Pool("Risk, 14 dice a side", risk, pairs_won, 10),
        Pool("Best 30 of 60 ability scores", scores,
             lambda icepool: icepool.d(6).highest(4, 3).highest(60, 30).mean(), 10),
        Pool("A full house among 17 cards", hand, full_house, 2),
    ]  # fmt: skip


def ours(prob: str, pool: Pool) -> tuple[float, str]:
    """The whole process's CPU seconds, and its fraction."""

    def spent() -> float:
        return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))

    before = spent()
    output = subprocess.check_output([prob, "run", "-e", pool.rules, "--exact", "--json"])
    summary = json.loads(output)["reports"][0]["summary"]
    return spent() - before, next(iter(summary.values()))["exact"]


def theirs(pool: Pool) -> tuple[float, str]:
    """In a process of its own, as icepool remembers its answers."""
    output = subprocess.check_output([sys.executable, __file__, pool.name], text=True)
    seconds, fraction = output.split()
    return float(seconds), fraction


def measure(prob: str, pool: Pool) -> tuple[list[str], bool]:
    """The row's cells, and whether the fractions agree and the target holds."""
    rounds = [(ours(prob, pool), theirs(pool)) for _ in range(ROUNDS)]
    (seconds, fraction), (their_seconds, their_fraction) = map(min, zip(*rounds, strict=True))
    if fraction != their_fraction:
        return [pool.name, "WRONG: prob and icepool disagree"], False
    ratio = their_seconds / seconds
    target = f"{pool.target}×{'' if ratio >= pool.target else ' MISSED'}"
    times = [f"{1000 * own:,.1f}" for own in (seconds, their_seconds)]
    return [pool.name, *times, f"{ratio:.1f}×", target], ratio >= pool.target


if __name__ == "__main__":
    module, start = import_module("icepool"), time.process_time()
    value = next(pool for pool in all_pools() if pool.name == sys.argv[1]).peer(module)
    print(time.process_time() - start, value)

"""Questions about a directed graph given as arrays of edges."""

from typing import NamedTuple

import numpy as np

from trueladder.models.matches import Bools, Floats, Ints


class Graph(NamedTuple):
    nodes: int
    tails: Ints
    heads: Ints

    def reversed(self) -> "Graph":
        return Graph(self.nodes, self.heads, self.tails)

    def reachable(self, origin: int) -> Bools:
        reached = np.zeros(self.nodes, dtype=bool)
        reached[origin] = True
        before, now = 0, 1
        while before < now < self.nodes:
            reached[self.heads[reached[self.tails]]] = True
            before, now = now, int(np.count_nonzero(reached))
        return reached

    def strong_component(self, origin: int) -> Bools:
        return self.reachable(origin) & self.reversed().reachable(origin)

    def has_negative_cycle(self, lengths: Floats) -> bool:
        """Bellman-Ford from every node at once, with an early exit.

        Any later improvement comes along a path from a node that has just improved. So once
        all those nodes have improved again, they must have done so around a negative cycle.
        """
        distance = np.zeros(self.nodes)
        watched, marked = np.ones(self.nodes, dtype=bool), distance
        for passes in range(1, self.nodes + 1):
            previous, distance = distance, distance.copy()
            np.minimum.at(distance, self.heads, previous[self.tails] + lengths)
            improved = distance < previous
            if not np.count_nonzero(improved):
                return False
            if not np.count_nonzero(watched & (distance >= marked)):
                break
            if passes.bit_count() == 1:
                watched, marked = improved, distance
        return True

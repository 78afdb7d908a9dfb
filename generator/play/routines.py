"""A routine while it is being compiled."""

from collections.abc import Sequence

from msgspec import structs

from generator.play.graph import GraphNode, Routine, Test


class RoutineBuilder:
    """Routines are built from their ends backwards, so a node's successor always has its place already."""

    def __init__(self) -> None:
        self._nodes: list[GraphNode] = []

    def add(self, node: GraphNode) -> int:
        self._nodes.append(node)
        return len(self._nodes) - 1

    def chain(self, nodes: Sequence[GraphNode], then: int | None) -> int | None:
        """Adds nodes that follow one another, and gives the place of the first."""
        for node in reversed(nodes):
            then = self.add(structs.replace(node, to=then))
        return then

    def reserve(self) -> int:
        """A place that loops can lead back to, before its node is known."""
        return self.add(Test("", ()))

    def put(self, place: int, node: GraphNode) -> None:
        self._nodes[place] = node

    def finish(self, start: int | None) -> Routine:
        return Routine(start, tuple(self._nodes))

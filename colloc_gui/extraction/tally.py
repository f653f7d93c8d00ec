"""Count the distinct values inside each run of an array."""

from dataclasses import dataclass

import numpy as np

from colloc_gui.common.kernel import inline_kernel, kernel


@kernel
def _tally(keys: np.ndarray, bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    group_of_item = np.empty(len(keys), np.int64)
    firsts = np.empty(len(keys), np.int64)
    counts = np.empty(len(keys), np.int64)
    group_keys = np.empty(len(keys), np.int64)
    group_bounds = np.zeros(len(bounds), np.int64)
    # Slots that hold an earlier run's group count as free, so the table is never cleared.
    table = np.full(1 << 12, -1, np.int64)
    groups = 0
    for run in range(len(bounds) - 1):
        own = groups
        mask = (1 << 12) - 1
        for item in range(bounds[run], bounds[run + 1]):
            slot = _slot(table, mask, own, group_keys, keys[item])
            if table[slot] < own:
                table[slot] = groups
                firsts[groups], counts[groups], group_keys[groups] = item, 0, keys[item]
                groups += 1
            group_of_item[item] = table[slot]
            counts[table[slot]] += 1
            if 2 * (groups - own) > mask:
                mask = 4 * mask + 3
                table = np.full(mask + 1, -1, np.int64)
                for group in range(own, groups):
                    table[_slot(table, mask, own, group_keys, group_keys[group])] = group
        group_bounds[run + 1] = groups
    return group_of_item, firsts[:groups], counts[:groups], group_bounds


@inline_kernel
def _slot(table: np.ndarray, mask: int, own: int, group_keys: np.ndarray, key: int) -> int:
    slot = (key * 0x2545F4914F6CDD1D >> 33) & mask
    while table[slot] >= own and group_keys[table[slot]] != key:
        slot = (slot + 1) & mask
    return slot


@kernel
def _commonest(firsts: np.ndarray, counts: np.ndarray, bounds: np.ndarray, costs: np.ndarray) -> np.ndarray:
    items = np.empty(len(bounds) - 1, np.int64)
    for run in range(len(items)):
        best = bounds[run]
        for group in range(best + 1, bounds[run + 1]):
            if counts[group] > counts[best] or (
                counts[group] == counts[best] and costs[firsts[group]] < costs[firsts[best]]
            ):
                best = group
        items[run] = firsts[best]
    return items


@kernel
def _items_of(group_of_item: np.ndarray, cursors: np.ndarray, total: int) -> np.ndarray:
    items = np.empty(total, np.int64)
    for item, group in enumerate(group_of_item):
        if cursors[group] >= 0:
            items[cursors[group]] = item
            cursors[group] += 1
    return items


@dataclass(frozen=True)
class Tally:
    """A group is one distinct value in one run. Groups are in order of run, then of first appearance."""

    group_of_item: np.ndarray
    firsts: np.ndarray  # the first item of each group
    counts: np.ndarray
    bounds: np.ndarray  # the groups of each run

    def commonest(self, costs: np.ndarray) -> np.ndarray:
        """For each run, none of them empty, an item with its commonest value. Ties go to the cheaper, then earlier."""
        return _commonest(self.firsts, self.counts, self.bounds, costs.astype(np.int64, copy=False))

    def entropy(self) -> np.ndarray:
        """For each run, none of them empty, the entropy of its values in bits."""
        totals = np.add.reduceat(self.counts, self.bounds[:-1])
        shares = self.counts / np.repeat(totals, np.diff(self.bounds))
        return np.add.reduceat(shares * np.log2(1 / shares), self.bounds[:-1])

    def items_of(self, groups: np.ndarray) -> np.ndarray:
        """The items of these groups, group after group, each in its first order."""
        sizes = self.counts[groups]
        cursors = np.full(len(self.counts), -1)
        cursors[groups] = np.cumsum(sizes) - sizes
        return _items_of(self.group_of_item, cursors, int(sizes.sum()))


def tally(keys: np.ndarray, bounds: np.ndarray) -> Tally:
    return Tally(*_tally(keys.astype(np.int64, copy=False), bounds))

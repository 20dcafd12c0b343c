"""Code tables straight from their definitions. Rows and itemsets are frozensets."""

from collections import Counter
from math import log2


def cover(row, table):
    """`table` has the itemsets of two or more items, in order."""
    used = []
    for itemset in table:
        if itemset <= row:
            used.append(itemset)
            row -= itemset
    return used + [frozenset([item]) for item in row]


def usages(rows, table):
    return Counter(itemset for row in rows for itemset in cover(row, table))


def total_bits(rows, table):
    singles, usage = Counter(item for row in rows for item in row), usages(rows, table)
    code = {itemset: log2(usage.total() / count) for itemset, count in usage.items()}
    spelling = sum(log2(singles.total() / singles[item]) for itemset in usage for item in itemset)
    return sum(usage[itemset] * code[itemset] for itemset in usage) + sum(code.values()) + spelling


def krimp(rows, candidates):
    table = []
    for candidate in candidates:
        grown = sorted([*table, candidate], key=lambda itemset: (-len(itemset), -sum(itemset <= row for row in rows)))
        if total_bits(rows, grown) < total_bits(rows, table) - 1e-6:
            table = _pruned(rows, grown, usages(rows, table))
    return table


def _pruned(rows, table, before):
    usage = usages(rows, table)
    doubted = {itemset for itemset in table if usage[itemset] < before[itemset]}
    while doubted:
        least = min(doubted, key=lambda itemset: (usage[itemset], table.index(itemset)))
        doubted.remove(least)
        without = [itemset for itemset in table if itemset != least]
        if total_bits(rows, without) < total_bits(rows, table) + 1e-6:
            table, before, usage = without, usage, usages(rows, without)
            doubted |= {itemset for itemset in table if usage[itemset] < before[itemset]}
    return table


def intents(rows):
    """Those of the concepts that have a row."""
    found = set()
    for row in rows:
        found |= {row, *(row & intent for intent in found)}
    return found

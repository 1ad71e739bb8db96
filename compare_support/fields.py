"""Looking for fields that have no role yet. Step 2 gives them roles, and step 3 asks about them."""

from collections.abc import Sequence

from compare_support.table import Table
from compare_support.words import MEASURE, SPREAD, Role, mentions, role_of


def free_fields(table: Table) -> list[str]:
    """The fields without a role that have a value beside some score, and that vary."""
    names = []
    for name, column in table.columns.items():
        if table.roles.get(name, "path") != "path" or len(column.used) < 2 or column.holds_lists:
            continue
        if table.logged[name].values and table.varies(name):
            names.append(name)
    return names


def named_like(table: Table, *roles: Role) -> list[str]:
    """The free fields whose names suggest one of these roles."""
    free = free_fields(table)
    return [name for role in roles for name in free if role_of(name) == role]


def differing_fields(table: Table, within: Sequence[str]) -> list[str]:
    """The free fields in which rows differ that agree in these. Those with few values come first.

    Other scores do not count, since they differ from row to row anyway.
    """
    names = []
    for name in free_fields(table):
        is_a_result = mentions(name, f"{MEASURE}|{SPREAD}") or role_of(name) == "state"
        if not is_a_result and table.varies(name, within):
            names.append(name)
    return sorted(names, key=table.count)


def has_repeated_values(table: Table, name: str) -> bool:
    """Whether it has few enough values to divide the rows into groups, as a time would not."""
    return 2 * table.count(name) <= len(table)

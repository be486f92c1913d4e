"""Says how a sheet was read, so that its author can see a misreading."""

from collections.abc import Iterator

from ...diagnostics import counted, listing
from ..roles import Role
from .reader import Sheet

_ROLES = {Role.WORDING: "text", Role.FLAVOUR: "flavour", Role.PICTURE: "picture"}


def summary_of(sheet: Sheet, copies: list[int], roles: dict[str, Role], effects: list[str]) -> Iterator[str]:
    """`copies` has those of each of its kinds of card."""
    worksheet = f", worksheet `{sheet.worksheet}`" if sheet.worksheet else ""
    yield f"{sheet.source.name}{worksheet}: {counted(sum(copies), 'card')} of {counted(sum(map(bool, copies)), 'kind')}"
    parts: dict[str, list[str]] = {label: [] for label in (*_ROLES.values(), "rules", "attributes", "not shown")}
    for key, heading in sheet.headings.items():
        role = roles.get(key, Role.WORD)
        parts[
            "rules" if key in effects else "not shown" if role is Role.HIDDEN else _ROLES.get(role, "attributes")
        ].append(heading)
    unnamed = "from the rank" if "rank" in sheet.headings else "from the values"
    yield f"  name: {f'`{sheet.name}`' if sheet.name else unnamed}"
    yield f"  quantity: {f'`{sheet.quantity}`' if sheet.quantity else 'one for each row'}"
    for label, headings in (parts | {"not read": sheet.columns_left_out}).items():
        yield from [f"  {label}: {listing(headings, most=60)}"] * bool(headings)
    yield from [f"  rows left out: {listing(sheet.rows_left_out).replace('`', '')}"] * bool(sheet.rows_left_out)

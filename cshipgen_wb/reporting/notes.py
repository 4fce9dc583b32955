"""What a report has to say of its hulls, with each note said once."""

from __future__ import annotations

from ..design.design import Design
from .markup import bullets
from .powering_pages import governing_powering

_EDITED = "The surface has been edited; every figure is of the edited surface."


class Notes:
    """Those of `chapters` include the notes on their propellers."""

    def __init__(self, designs: list[Design], chapters: list[Design], general: list[str]) -> None:
        self._said: set[str] = set()
        self._count = len(designs)
        self._left: dict[str, list[Design]] = dict.fromkeys(general, designs)
        for design in designs:
            for note in dict.fromkeys(_notes_on(design, design in chapters)):
                self._left.setdefault(note, []).append(design)

    def on(self, design: Design) -> str:
        """As HTML, for a client. They are then no longer among the `rest`."""
        notes = [note for note, hulls in self._left.items() if design in hulls]
        is_aside = design.evaluation.power_total != "holtrop"
        return self._take([n for n in notes if not (is_aside and n.startswith("Holtrop"))])

    def rest(self) -> str:
        return self._take(list(self._left))

    def unsaid(self, notes: list[str]) -> list[str]:
        """Those that have not been through here before, for a page with notes of its own."""
        fresh = [note for note in dict.fromkeys(notes) if note not in self._said]
        self._said.update(fresh)
        return fresh

    def _take(self, notes: list[str]) -> str:
        lines = []
        for note in notes:
            hulls = self._left.pop(note)
            names = ", ".join(hull.name for hull in hulls)
            lines.append(note if len(hulls) == self._count else f"{names}: {note}")
        return bullets(lines, "notes")


def _notes_on(design: Design, in_full: bool) -> list[str]:
    is_edited = design.shifts is not None or design.reference is not None
    notes = [_EDITED] * is_edited + design.notes
    if in_full and (found := governing_powering(design)):
        notes += found.notes
    return notes

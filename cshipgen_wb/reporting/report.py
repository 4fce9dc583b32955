"""The HTML report: one file, which prints to A4."""

from __future__ import annotations

from dataclasses import replace

from ..design.design import Design
from ..design.ranking import identity, is_solved, ranked, ranking_name, solve_designs
from ..files import PathLike, check_folder, write_text
from ..progress import Progress, part, silent
from .brief_pages import brief_section, making_section
from .comparison_pages import comparison_pages
from .cover_page import cover_page
from .figures import are_small
from .hull_pages import hull_pages, lines_page
from .markup import methods_page, raw_page, raw_tag
from .notes import Notes
from .weights_page import weights_pages

MOST_CHAPTERS = 3
"""In a report on more hulls, only the first and the reference have a chapter."""


def write_report(
    designs: list[Design],
    path: PathLike,
    reference: Design | None = None,
    progress: Progress = silent,
    solve: bool = False,
) -> None:
    """Hulls are compared with `reference`, or else with the one hull that has no brief.

    One method gives every power: if any hull has been solved, or with `solve`, all are.
    """
    if not designs:
        raise ValueError("There are no hulls to report on.")
    check_folder(path)
    imported = [design for design in designs if not design.has_brief]
    if reference is None and len(imported) == 1 < len(designs):
        reference = imported[0]
    designs = list(dict.fromkeys([*designs, *([reference] if reference else [])]))
    contents = _Contents(designs, reference)
    if solve := solve or any(_is_for_the_solver(design) for design in designs):
        contents.solve([d for d in designs if not is_solved(d)], part(progress, 0, 0.3))
    contents.put_in_order(solve)
    if solve:
        contents.solve(contents.chapters, part(progress, 0.3, 0.7), in_full=True)
        contents.put_in_order(solve)
    write_text(path, contents.html(part(progress, 0.7, 1)))


class _Contents:
    """The hulls of a report. Solving one replaces it here, wherever it stands."""

    def __init__(self, designs: list[Design], reference: Design | None) -> None:
        self.designs, self.reference = designs, reference
        self.ranking = ""
        self.chapters: list[Design] = []
        self.refusals: list[str] = []

    @property
    def first(self) -> Design:
        """The best hull that meets its brief."""
        fit = (d for d in self.chapters or self.designs if d is not self.reference and not d.unmet)
        return next(fit, (self.chapters or self.designs)[0])

    def put_in_order(self, solved: bool) -> None:
        """Hulls for one speed are ranked afresh, since edits may have changed their order."""
        rivals = [design for design in self.designs if design is not self.reference]
        last = [self.reference] if self.reference else []
        if len(rivals) > 1 and len({design.evaluation.speed for design in rivals}) == 1:
            total = "panel" if solved else "holtrop"
            runs = [design.run for design in rivals]
            if all(run and not run.by_panels and not (solved and run.practical) for run in runs):
                total = "thin_ship"
            self.designs = ranked(rivals, total) + last
            self.ranking = ranking_name(rivals[0].brief, total)
        chosen = self.designs if len(rivals) <= MOST_CHAPTERS else [self.first, *last]
        self.chapters = [design for design in self.designs if design in chosen]

    def solve(self, designs: list[Design], progress: Progress, in_full: bool = False) -> None:
        """`in_full` is with the curves against speed, and with the flows of their parents."""
        befores = {design: design.before for design in designs if in_full}
        # Hulls that were read from a document each bring their own copy of one parent.
        parents = {identity(before): before for before in befores.values() if before}
        solved, refusals = solve_designs([*designs, *parents.values()], None, progress, in_full)
        parents = dict(zip(parents, solved[len(designs) :]))
        new = {
            old: replace(found, parent=parents[identity(before)])
            if (before := befores.get(old))
            else found
            for old, found in zip(designs, solved)
        }
        self.designs = [new.get(design, design) for design in self.designs]
        self.chapters = [new.get(design, design) for design in self.chapters]
        self.reference = self.reference and new.get(self.reference, self.reference)
        self.refusals += refusals

    def html(self, progress: Progress) -> str:
        designs, first, small = self.designs, self.first, are_small(self.designs)
        title = (first.brief and first.brief.name) or first.name
        notes = Notes(designs, self.chapters, self.refusals)
        progress(0, "Writing the report")
        pages = [cover_page(title, first, designs, small, notes.on(first))]
        if len(designs) > 1:
            pages += comparison_pages(designs, self.reference, small, self.ranking, notes.rest())
        for number, design in enumerate(designs, 1):
            progress(number / (len(designs) + 1), "Writing the report")
            is_chapter = design in self.chapters
            pages += (
                hull_pages(number, design, small, notes) if is_chapter else [lines_page(design)]
            )
        pages += weights_pages(first.brief)
        methods = methods_page() + making_section(designs)
        pages.append(
            brief_section(designs, small) + notes.rest() + raw_tag("div", methods, "methods")
        )
        return raw_page(f"{title}: hull report", pages)


def _is_for_the_solver(design: Design) -> bool:
    return bool(design.run and design.run.by_panels) or design.evaluation.panel_total is not None

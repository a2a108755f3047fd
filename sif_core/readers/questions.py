"""What a reader asks when a file can be read in several ways that give different results."""

from typing import Any, NamedTuple

from sif_core.base.errors import SIFError
from sif_core.base.wording import listed


class Answer(NamedTuple):
    meaning: str  # completes "if …", such as "it is a header"
    flag: str  # as it is typed on the command line
    options: dict[str, Any]  # the same, as a reader's options


class Question(SIFError):
    """The commands print it as an error that names the flags. The app has a button for each answer.

    `remedy` is how to change the file itself, which works where no flag reaches it.
    """

    def __init__(self, problem: str, remedy: str, *answers: Answer) -> None:
        super().__init__(problem, remedy, *answers)
        self.problem, self.remedy, self.answers = problem, remedy, answers

    def __str__(self) -> str:
        flags = listed((f"{each.flag} if {each.meaning}" for each in self.answers), "or")
        return f"{self.problem} Give {flags}; or {self.remedy}."

    def without_flags(self) -> SIFError:
        return SIFError(f"{self.problem} To settle it, {self.remedy}.")

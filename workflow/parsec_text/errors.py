"""The exceptions that mean "the input is at fault, not the program"."""


class InputError(ValueError):
    """A bad file, option or setting. The message is one line that names the cause."""


class CellError(InputError):
    """One text or label is at fault. Whoever read it from a file can then name its line."""

    def __init__(self, message: str, cell: str = "") -> None:
        super().__init__(message)
        self.cell = cell

"""The one exception that means "the input is at fault, not the program"."""


class InputError(ValueError):
    """A bad file, option or setting. The message is one line that names the cause."""

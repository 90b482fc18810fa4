"""What every sentiment analyser offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Self

from parsec_text.arrays import Floats, Ints


class Analyser(ABC):
    learns: ClassVar[bool] = False
    """Whether `fit` changes anything."""

    def fit(self, texts: Sequence[str], labels: Ints) -> Self:
        """Learn afresh from texts labelled +1 or -1."""
        return self

    @abstractmethod
    def predict(self, texts: Sequence[str]) -> Floats:
        """One score a text. Its sign is the verdict, and zero is no verdict."""

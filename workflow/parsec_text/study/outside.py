"""Methods from a user's own file or package: a `Method`, a plain class, or a function."""

import inspect
import pickle
import reprlib
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self

from parsec_text.analysers import analyser_name, is_hosted
from parsec_text.analysers._user_code import load_function
from parsec_text.disk.atomic import write_whole
from parsec_text.errors import InputError
from parsec_text.methods import load_method, storage
from parsec_text.methods.base import Method, Training


def is_outside(spec: str) -> bool:
    """Whether a method or an analyser is in a user's own file or package."""
    return ":" in spec and not is_hosted(spec)


def own_name(spec: str) -> str:
    """What tables and files call a method or an analyser."""
    return analyser_name(spec) if is_hosted(spec) else spec.rpartition(":")[2]


@dataclass(frozen=True)
class Rewriter:
    """A function `(texts, rate) -> texts`, or a class with such a `compress` and maybe a `fit`.

    Its settings go to the function as keywords, or to the class when it is made.
    """

    spec: str
    settings: Mapping[str, Any]
    fitted: Any = None

    per_band: ClassVar[bool] = False
    uses_prior: ClassVar[bool] = False
    is_neural: ClassVar[bool] = False
    rule_count: ClassVar[int] = 0

    @classmethod
    def check(cls, spec: str, settings: Mapping[str, Any]) -> None:
        """Refuse what can't be called as it will be, without calling it."""
        own = _load(spec)
        if not isinstance(own, type):
            _check_call(own, "(texts, rate)", [], 50, **settings)
            return
        if not callable(getattr(own, "compress", None)):
            raise InputError(f"the class {own.__name__} has no method compress(texts, rate)")
        _check_call(own, "()", **settings)
        for name, form in (("compress", "(texts, rate)"), ("fit", "(texts, labels)")):
            if inspect.isfunction(function := inspect.getattr_static(own, name, None)):
                _check_call(function, form, own, [], 0)

    @classmethod
    def of(cls, spec: str, training: Training, settings: Mapping[str, Any]) -> Self:
        own = _load(spec)
        if not (isinstance(own, type) and hasattr(own, "fit")):
            return cls(spec, settings)
        fitted = own(**settings)
        fitted.fit(list(training.corpus.texts), training.labels.tolist())
        return cls(spec, settings, fitted)

    def compress(self, texts: Sequence[str], rate: float) -> list[str]:
        own = _load(self.spec)
        if isinstance(own, type):
            instance = own(**self.settings) if self.fitted is None else self.fitted
            result = instance.compress(list(texts), rate)
        else:
            result = own(list(texts), rate, **self.settings)
        is_list = isinstance(result, Iterable) and not isinstance(result, str | Mapping | Set)
        shortened = list(result) if is_list else []
        if len(shortened) != len(texts) or not all(isinstance(text, str) for text in shortened):
            raise InputError(
                f"{self.spec} must return one text for each that it is given, but for"
                f" {len(texts)} it returned {reprlib.repr(shortened if is_list else result)}"
            )
        return shortened


def method_class(spec: str) -> type[Method] | type[Rewriter]:
    if not is_outside(spec):
        return load_method(spec)
    own = _load(spec)
    return own if isinstance(own, type) and issubclass(own, Method) else Rewriter


def fit_method(spec: str, training: Training, settings: Mapping[str, Any]) -> Method | Rewriter:
    kind = method_class(spec)
    if issubclass(kind, Rewriter):
        return kind.of(spec, training, settings)
    return kind.fit(training, **settings)


def save_compressor(spec: str, compressor: Method | Rewriter, path: Path) -> None:
    if isinstance(compressor, Method) and not is_outside(spec):
        storage.save(compressor, path)
        return
    try:
        with write_whole(path) as file:
            pickle.dump(compressor, file)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise InputError(f"{spec} is saved with pickle once fitted, but: {error}") from None


def load_compressor(spec: str, path: Path) -> Method | Rewriter:
    if not is_outside(spec):
        return storage.load(path)
    # Pickle finds a class in a module that is already imported.
    _load(spec)
    compressor: Method | Rewriter = pickle.loads(path.read_bytes())
    return compressor


@cache
def _load(spec: str) -> Any:
    place, _, name = spec.rpartition(":")
    return load_function(place, name)


def _check_call(function: Any, form: str, /, *arguments: Any, **keywords: Any) -> None:
    try:
        inspect.signature(function).bind(*arguments, **keywords)
    except TypeError as error:
        name = getattr(function, "__qualname__", "it")
        raise InputError(f"{name} can't be called with {form} and its settings: {error}") from None

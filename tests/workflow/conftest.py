import pytest

from workflow.tiny_study import ACCURACY, Folder


@pytest.fixture(scope="session")
def numba_cache(request, tmp_path_factory):
    cache = getattr(request.config, "cache", None)
    return cache.mkdir("numba") if cache else tmp_path_factory.mktemp("numba")


@pytest.fixture(scope="session")
def finished(tmp_path_factory, numba_cache):
    """The tiny study after an unbroken run on two cores. Tests only read it."""
    folder = Folder(tmp_path_factory.mktemp("tiny") / "mon étude", numba_cache).write_inputs()
    folder.run(ACCURACY)
    return folder


@pytest.fixture
def study(finished, tmp_path):
    return finished.copy_to(tmp_path / "mon étude")


@pytest.fixture
def unstarted(tmp_path, numba_cache):
    return Folder(tmp_path / "mon étude", numba_cache).write_inputs()

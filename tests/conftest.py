import os
import shutil
from contextlib import closing

import pytest

from dtcourse.running.process import Confined, NoConfinement, Unconfined
from dtcourse.teach import opening
from dtcourse.teach.course.folder import Course
from dtcourse.teach.demo import new_class
from dtcourse.teach.releasing import release
from tests.teach.classroom import LESSON, STUDENTS, Classroom


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    course = new_class(tmp_path_factory.mktemp("template"), STUDENTS, "UTC")
    for lesson in set(course.lessons()) - {LESSON, "03_pima_by_hand"}:
        shutil.rmtree(course.root / "source" / lesson)
    release(course, LESSON)
    return course.root


@pytest.fixture(scope="session")
def launcher():
    try:
        found = Confined([]).proved()
    except NoConfinement:
        if os.environ.get("DTCOURSE_REQUIRE_CONFINEMENT") == "1":
            raise
        found = Unconfined()
    with closing(found):
        yield found


class Shared:
    def __init__(self, launcher):
        self.proved = lambda: launcher

    def close(self):
        """The launcher outlives the command."""


@pytest.fixture
def room(template, launcher, tmp_path, monkeypatch):
    """A class of made-up students, with lesson 02 released."""
    shutil.copytree(template, tmp_path / "class")
    monkeypatch.chdir(tmp_path / "class")
    # Commands share one launcher, which has the libraries loaded.
    monkeypatch.setattr(opening, "Confined", lambda private: Shared(launcher))
    return Classroom(Course(tmp_path / "class"), launcher, tmp_path / "inbox")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """What `learn` remembers of a test's notebooks stays out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("cache")
        patch.setattr("dtcourse.learner.overview.user_cache_path", lambda _: folder)
        yield

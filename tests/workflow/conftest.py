import shutil

import pytest

from tests.workflow.project import Project


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """One small build from end to end, in a folder with a space in its name. Never changed."""
    project = Project.create(tmp_path_factory.mktemp("built") / "my project")
    project.run("all", "results/archive.tar.gz")
    return project


@pytest.fixture
def project(built, tmp_path):
    return Project(shutil.copytree(built.folder, tmp_path / "copy"))

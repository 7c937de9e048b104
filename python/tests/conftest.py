import os
from pathlib import Path

import pytest

pytest_plugins = ["pytester"]

PYTHON_SIDE = str(Path(__file__).parents[1])


@pytest.fixture
def project(pytester, monkeypatch):
    """Writes files into a new project, and runs pytest there as the wheel's entry point would set it up."""
    monkeypatch.setenv("PYTHONPATH", PYTHON_SIDE, prepend=os.pathsep)
    monkeypatch.setenv("PYTEST_PLUGINS", "audiosim._runner.plugin,xdist.plugin")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(files, *arguments):
        for name, text in {"pyproject.toml": "", **files}.items():
            (pytester.path / name).parent.mkdir(parents=True, exist_ok=True)
            (pytester.path / name).write_text(text)
        return pytester.runpytest_subprocess(*arguments)

    return run

"""Keeps every test away from the user's own folders, and lets CI refuse skips."""

import os
import tempfile

import pytest

from facilitator.cli.main import limit_threads
from facilitator.plumbing import paths

limit_threads()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def pytest_configure(config):
    # Hundreds of processes would each compile the whole package again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # For whatever runs outside a test: imports, and fixtures with a wider scope.
    home = tempfile.TemporaryDirectory(prefix="facilitator-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    os.environ["FACILITATOR_HOME"] = home.name
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # A test may import ONNX Runtime before any of the package.


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    # The factory's own mktemp lists every folder made so far, which adds up over thousands of tests.
    monkeypatch.setenv("FACILITATOR_HOME", tempfile.mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))


@pytest.fixture
def shared_speech(_own_home, tmp_path_factory):
    """The host's sentences are rendered once for all the tests that ask for this, and not again in each empty home."""
    (shared := tmp_path_factory.getbasetemp() / "cache").mkdir(exist_ok=True)
    paths.cache_dir().symlink_to(shared)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refuse_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip((yield), collector.config)


def _refuse_skip(report, config):
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"--no-skips is on. {report.longrepr[2]}"
    return report

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]


def test_installers_pin_each_dependency_to_a_version_that_the_project_admits():
    lines = (ROOT / "packaging" / "requirements.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if line and not line.startswith("#")]
    assert {each.operator for pin in pins for each in pin.specifier} == {"=="}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for wanted in map(Requirement, project["dependencies"]):
        versions = [
            each.version for pin in pins if pin.name == wanted.name for each in pin.specifier
        ]
        assert versions, wanted
        assert all(version in wanted.specifier for version in versions), wanted

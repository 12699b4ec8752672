import os
import sys

import pytest

from lasttake_core.files import WriteError
from lasttake_core.folder import DataFolder
from lasttake_core.store.drafts import replacing
from support.data_files import contents, full_disk, link


@pytest.fixture
def write(tmp_path_factory):
    folder = DataFolder(tmp_path_factory.mktemp("data"))

    def write(path, data=b"new"):
        with replacing(folder, path) as draft:
            draft.write_bytes(data)

    return write


def test_a_failed_write_leaves_the_old_file_and_no_draft(write, tmp_path):
    write(tmp_path / "a.csv", b"old")
    with full_disk(10), pytest.raises(WriteError, match=r"a\.csv"):
        write(tmp_path / "a.csv", bytes(100))
    assert contents(tmp_path) == {tmp_path / "a.csv": b"old"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing/a.csv", "there is no folder"),
        ("file/a.csv", "there is no folder"),
        (".", "a folder or a device"),
        ("x" * 300, "Cannot write"),
    ],
)
def test_an_impossible_path_is_refused_with_its_cause(write, tmp_path, name, cause):
    (tmp_path / "file").touch()
    with pytest.raises(WriteError, match=cause):
        write(tmp_path / name)
    assert list(contents(tmp_path)) == [tmp_path / "file"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has other limits, devices and modes")
class TestOnPosix:
    def test_the_longest_name_is_written(self, write, tmp_path):
        write(tmp_path / ("x" * 255))
        assert list(contents(tmp_path).values()) == [b"new"]

    def test_a_pipe_is_not_replaced(self, write, tmp_path):
        os.mkfifo(tmp_path / "pipe")
        with pytest.raises(WriteError, match="device"):
            write(tmp_path / "pipe")

    def test_a_link_is_written_through_and_a_private_file_stays_private(self, write, tmp_path):
        (tmp_path / "real").touch(mode=0o600)
        write(link(tmp_path / "alias", tmp_path / "real", hard=False))
        assert (tmp_path / "alias").is_symlink()
        assert (tmp_path / "real").read_bytes() == b"new"
        assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600

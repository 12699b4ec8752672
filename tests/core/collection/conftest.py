from contextlib import ExitStack, closing

import pytest

from lasttake_core.collection import restore_closed
from lasttake_core.folder import DataFolder
from support.study import open_collection


@pytest.fixture
def computer(tmp_path, clock):
    """Opens a computer of this name, on a copy of a file if one is given."""
    with ExitStack() as opened:

        def open_computer(name, clock=clock, copy_of=None):
            folder = DataFolder.at(tmp_path / name)
            folder.create()
            if copy_of:
                restore_closed(folder, copy_of, clock())
            return opened.enter_context(closing(open_collection(folder.path, clock)))

        yield open_computer

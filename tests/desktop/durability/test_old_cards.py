import shutil

import pytest

from lasttake_desktop.screens.study.feedback import PastAnswerPage
from support.real_app import TESTS


@pytest.mark.slow
def test_a_card_of_each_skill_in_the_format_1_file_reopens_as_it_was_asked(launch, folder):
    folder.create()
    shutil.copy(TESTS / "fixtures" / "format-1.db", folder.database)
    with launch() as player:
        for answer in {each.skill: each for each in player.learner.store.log.answers()}.values():
            player.window.open_page(PastAnswerPage(player.context, answer.id))
            player.window.repaint()
            assert player.page.card.question in player.sees()
            player.window.close_page()

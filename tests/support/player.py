"""A player at the keyboard of a real window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_desktop.app.self_test import press, right_keys
from lasttake_desktop.screens.study.screen import Phase
from lasttake_desktop.widgets.button import Button
from support.cards import wrong_answer
from support.study import learner_of


class Player:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.context, self.collection = window.context, window.context.collection
        self.learner = learner_of(self.collection)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)

    @property
    def page(self):
        return self.window.page

    def keys(self, *names, settle=True):
        """Named keys and shortcuts, such as "Enter" or "Ctrl+Z", sent as the system sends them."""
        for name in names:
            QTest.keySequence(self.window.windowHandle(), QKeySequence(name))
            if settle:
                self.settle()

    def type(self, text):
        press(self.window, text)
        self.settle()

    def hold_enter(self):
        for _ in range(5):
            no_modifier = Qt.KeyboardModifier.NoModifier
            repeat = QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key.Key_Return, no_modifier, "\r", True)
            QApplication.sendEvent(self.window.focusWidget(), repeat)
        self.settle()

    def click(self, text):
        # The sidebar's buttons come first, and a page may have one of the same name.
        buttons = sorted(self._visible(QAbstractButton), key=lambda b: b.property("role") == "nav")
        button = next(b for b in buttons if b.text().startswith(text))
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        self.settle()

    def settle(self):
        lanes = self.context.lanes
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: all(lane.is_idle for lane in lanes), timeout=60_000)
        QApplication.processEvents()

    def sees(self):
        """A key that is drawn on a button is given in brackets."""

        def words(each):
            has_key = isinstance(each, Button) and each.key and each.shows_key
            return f"{each.text()} [{each.key}]" if has_key else each.text()

        return "\n".join(
            words(each) for kind in (QLabel, QAbstractButton) for each in self._visible(kind)
        )

    def practise(self, skill_id):
        self.context.practise([self.learner.catalogue.skills[skill_id]])
        self.settle()
        return self.page.card

    def answer(self, *, right=True):
        if self.page.phase is Phase.LESSON:
            self.keys("Return")
        card = self.page.card
        typed = right_keys(card) if right else wrong_answer(card)
        if not right and isinstance(card.answer, ChoiceAnswer) and not card.roll:
            typed[-1] = str(card.answer.labels.index(typed[-1]) + 1)
        self.type("".join(f"{each}\n" for each in typed))
        return card

    def finish_sitting(self):
        while self.page.phase is not Phase.SUMMARY:
            if self.page.phase is Phase.FEEDBACK:
                self.keys("Return")
            else:
                self.answer()

    def _visible(self, kind):
        return [each for each in self.window.findChildren(kind) if each.isVisible()]

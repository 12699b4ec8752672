"""Rows and columns whose spacing follows the scale of the window."""

from collections.abc import Iterator

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QSizePolicy, QWidget

from lasttake_desktop.widgets import theme

STRETCH = None
PAGE_MARGIN = 26
Item = QWidget | QLayout | None


class Box(QBoxLayout):
    def __init__(self, direction: QBoxLayout.Direction, gap: int, margin: int) -> None:
        super().__init__(direction)
        self._gap, self._margin = gap, margin
        self.rescale()

    def rescale(self) -> None:
        self.setSpacing(theme.px(self._gap))
        self.setContentsMargins(*[theme.px(self._margin)] * 4)

    def add(self, *items: Item, stretch: int = 0) -> "Box":
        for item in items:
            if item is STRETCH:
                self.addStretch(1)
            elif isinstance(item, QLayout):
                self.addLayout(item, stretch)
            else:
                self.addWidget(item, stretch)
        return self

    def refill(self, *items: Item) -> None:
        """Settles at once. Qt would paint a blank frame, and then a squashed one."""
        if not items and not self.count():
            return
        owner = self.parentWidget()
        whole = (owner and owner.layout()) or self
        whole.setEnabled(False)
        _empty(self)
        self.add(*items)
        _show(self)
        whole.setEnabled(True)
        while owner and not isinstance(owner, _Scrolled):
            owner.updateGeometry()
            owner = owner.parentWidget()
        if isinstance(owner, _Scrolled):
            owner.refilled.emit()
        whole.update()
        whole.activate()


def _empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            # Qt repaints the place of a widget that it deletes, even a hidden one.
            widget.resize(0, 0)
            widget.deleteLater()
        elif inner := item.layout():
            _empty(inner)
            inner.deleteLater()


def _show(layout: QLayout) -> None:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            hidden = widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
            if (parent := widget.parentWidget()) and not hidden:
                # Showing it wraps its text, which is best done at the likely width.
                widget.resize(parent.size())
                widget.show()
        elif inner := item.layout():
            _show(inner)


def column(*items: Item, gap: int = 12, margin: int = 0) -> Box:
    return Box(QBoxLayout.Direction.TopToBottom, gap, margin).add(*items)


def row(*items: Item, gap: int = 10, margin: int = 0) -> Box:
    return Box(QBoxLayout.Direction.LeftToRight, gap, margin).add(*items)


def shared(*parts: tuple[QWidget | QLayout, int], gap: int = 24, margin: int = 0) -> Box:
    """A row whose parts take fixed shares of the width, whatever they hold."""
    box = row(gap=gap, margin=margin)
    for part, share in parts:
        widget = framed(part) if isinstance(part, QLayout) else part
        policy = widget.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        widget.setSizePolicy(policy)
        box.addWidget(widget, share)
    return box


def framed(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def panel(*items: Item, gap: int = 12, margin: int = 18) -> QFrame:
    return framed(column(*items, gap=gap, margin=margin), "panel")


class Narrow(QWidget):
    """No wider than a comfortable line."""

    def __init__(self, layout: QLayout, width: int) -> None:
        super().__init__()
        self._width = width
        self.setLayout(layout)
        self.rescale()

    def rescale(self) -> None:
        self.setMaximumWidth(theme.px(self._width))


def centred(layout: QLayout, width: int, margin: int = PAGE_MARGIN) -> Box:
    return row(STRETCH, gap=0, margin=margin).add(Narrow(layout, width), stretch=1000).add(STRETCH)


class _Scrolled(QFrame):
    refilled = Signal()


class Scroller(QScrollArea):
    """Scrolls up and down only, and only when it must."""

    def __init__(self, layout: QLayout, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        content = _Scrolled()
        content.setLayout(layout)
        content.refilled.connect(self._fit)
        self.setWidget(content)

    def _fit(self) -> None:
        QCoreApplication.sendEvent(self, QEvent(QEvent.Type.LayoutRequest))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def scroll_by_key(self, event: QKeyEvent) -> bool:
        """For a key pressed elsewhere on the page. Returns whether it was one that scrolls."""
        bar = self.verticalScrollBar()
        line, page = theme.px(48), bar.pageStep()
        distance = {
            Qt.Key.Key_Up: -line,
            Qt.Key.Key_Down: line,
            Qt.Key.Key_PageUp: -page,
            Qt.Key.Key_PageDown: page,
        }.get(Qt.Key(event.key()), 0)
        bar.setValue(bar.value() + distance)
        return bool(distance)

    def rewind(self) -> None:
        self.verticalScrollBar().setValue(0)


def in_reading_order(layout: QLayout | None) -> Iterator[QWidget]:
    """Every widget under a layout, as it is laid out rather than as it was made."""
    for item in filter(None, map(layout.itemAt, range(layout.count()))) if layout else ():
        if widget := item.widget():
            yield widget
            inner = widget.widget() if isinstance(widget, Scroller) else widget
            yield from in_reading_order(inner.layout() if inner else None)
        else:
            yield from in_reading_order(item.layout())


def rescale(window: QWidget) -> None:
    for box in window.findChildren(Box):
        box.rescale()
    for narrow in window.findChildren(Narrow):
        narrow.rescale()
    for widget in window.findChildren(QWidget):
        widget.updateGeometry()

"""The base of pictures and charts."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import Brush, painting
from lasttake_desktop.widgets.access import Role


class Canvas(QWidget):
    """As wide as it is given and of a set height, and painted in unscaled pixels."""

    accessible_role = Role.Graphic

    def __init__(self, name: str, height: float, description: str = "") -> None:
        super().__init__()
        self.design_height = height
        self.setAccessibleName(name)
        self.setAccessibleDescription(description)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    @property
    def zoom(self) -> float:
        return theme.px(1000) / 1000

    @property
    def design_width(self) -> float:
        return self.width() / self.zoom

    def sizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(self.design_height))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as brush:
            brush.painter.scale(self.zoom, self.zoom)
            self.paint(brush, self.design_width)

    def paint(self, brush: Brush, width: float) -> None:
        raise NotImplementedError

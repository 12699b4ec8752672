"""Paints a scene, in the manner of a printed diagram."""

from PySide6.QtCore import QBuffer, QIODevice, QPointF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPaintDevice
from PySide6.QtSvg import QSvgGenerator

from lasttake_core.backgammon.moves import OFF
from lasttake_core.backgammon.setup import BOTTOM, TOP, Setup
from lasttake_core.position import BAR, near_limit, pip_count
from lasttake_core.wording import counted
from lasttake_desktop.drawing.board import geometry, marks
from lasttake_desktop.drawing.board.geometry import CHECKER, Geometry
from lasttake_desktop.drawing.board.marks import paint_arrows
from lasttake_desktop.drawing.board.scene import Scene
from lasttake_desktop.widgets.brush import LEFT, RIGHT, Brush, faded, painting, text_width
from lasttake_desktop.widgets.colours import (
    BOARDS,
    DARK_CHECKER,
    LIGHT,
    PALE_CHECKER,
    CheckerColours,
    Colours,
)

NAMES = {BOTTOM: "You", TOP: "Opponent"}
_CUBE = 88
# Dark checkers need it against the dark frame.
_LIT_EDGE = "#b4bcc0"
_STRIP_TEXT = 31
WIDTH = 1200


def paint_board(brush: Brush, size: QSizeF, scene: Scene, colours: Colours) -> None:
    """Leaves the brush in the board's own units, for whatever is drawn on top."""
    brush.painter.setTransform(geometry.fitted(size), combine=True)
    paint_empty_board(brush, scene, colours)
    paint_pieces(brush, scene, colours)


def paint_pieces(brush: Brush, scene: Scene, colours: Colours) -> None:
    """All that lies on the empty board, in the board's own units."""
    layout = Geometry(scene.home_on_left)
    marks.paint_under(brush, layout, scene)
    for seat in (BOTTOM, TOP):
        _checkers(brush, layout, scene, seat)
        _borne_off(brush, layout, scene, seat)
        _player(brush, scene, seat, colours)
    _cube(brush, layout, scene)
    _dice(brush, layout, scene)
    marks.paint_over(brush, layout, scene)
    paint_arrows(brush, layout, scene)


def checker_colours(scene: Scene, seat: int) -> CheckerColours:
    return DARK_CHECKER if scene.is_dark(seat) else PALE_CHECKER


def paint_checker(brush: Brush, centre: QPointF, look: CheckerColours, text: str = "") -> None:
    """Its rim and its ring are discs under discs, which paint much faster than outlines."""
    brush.disc(centre + QPointF(0, 3), CHECKER / 2, faded("#000000", 0.18))
    brush.disc(centre, CHECKER / 2 - 0.25, look.rim)
    brush.disc(centre, CHECKER / 2 - 2.75, look.face)
    if text:
        brush.label(centre, text, 44 if len(text) < 3 else 33, look.ink, bold=True)
    else:
        brush.disc(centre, CHECKER * 0.31 + 1.5, look.ring)
        brush.disc(centre, CHECKER * 0.31 - 1.5, look.face)


def score_text(setup: Setup, seat: int) -> str:
    limit = f"Cube limit {setup.cube_limit}" if near_limit(setup.cube, setup.cube_limit) else ""
    if not setup.length:
        rules = "Money game" + ", Jacoby rule" * setup.jacoby + ", beavers" * setup.beavers
        return limit if seat == BOTTOM else rules
    text = f"{setup.points[seat]} of {setup.length}  ·  {setup.away[seat]}-away"
    if setup.away[seat] == 1 and setup.length > 1:
        return f"{'Crawford' if setup.crawford else 'Post-Crawford'}  ·  {text}"
    return f"{limit}  ·  {text}" if limit and seat == BOTTOM else text


def paint_empty_board(brush: Brush, scene: Scene, colours: Colours) -> None:
    layout, board = Geometry(scene.home_on_left), BOARDS[scene.board][colours.dark]
    brush.box(geometry.FRAME, board.frame, 26)
    for well in (layout.tray(BOTTOM), layout.tray(TOP), layout.cube_lane()):
        brush.box(well, board.tray, 12)
    for home in (True, False):
        brush.box(layout.half(home=home), board.field, 4)
    for point in range(1, BAR):
        brush.shape(layout.triangle(BOTTOM, point), board.points[point % 2])
        if scene.numbered_for is not None:
            shown = point if scene.numbered_for == BOTTOM else BAR - point
            brush.label(layout.number(point), str(shown), 28, board.numbers)


def _checkers(brush: Brush, layout: Geometry, scene: Scene, seat: int) -> None:
    look = checker_colours(scene, seat)
    for point in range(1, BAR + 1):
        for place, face in enumerate(
            marks.stack_faces(scene, seat, point, scene.count(seat, point))
        ):
            centre = layout.checker(seat, point, place)
            paint_checker(brush, centre, look, face.text)
            if point == BAR and scene.is_dark(seat):
                brush.disc(centre, CHECKER / 2 - 1, None, _LIT_EDGE, 3.5)
            marks.paint_ring(brush, centre, face)


def _borne_off(brush: Brush, layout: Geometry, scene: Scene, seat: int) -> None:
    off = scene.count(seat, OFF)
    tray, look = layout.tray(seat), checker_colours(scene, seat)
    foot, way = (tray.bottom(), -1) if seat == BOTTOM else (tray.top(), 1)
    for place in range(off):
        slab = QRectF(0, 0, CHECKER - 4, 23)
        # A gap after every five, for counting at a glance.
        slab.moveCenter(QPointF(tray.center().x(), foot + way * (20 + 27 * place + place // 5 * 9)))
        brush.box(slab, look.face, 7, _LIT_EDGE if scene.is_dark(seat) else look.rim, 3)
    if off > 0:
        where = QPointF(tray.center().x(), foot + way * (tray.height() - 32))
        brush.label(where, f"{off} off", 27, BOARDS[scene.board][0].numbers)


def _cube(brush: Brush, layout: Geometry, scene: Scene) -> None:
    setup = scene.setup
    if setup.crawford and setup.may_be_crawford:
        return
    face, value = QRectF(0, 0, _CUBE, _CUBE), setup.cube
    face.moveCenter(layout.cube(setup.cube_seat))
    if setup.doubled:
        value *= 2
        face.moveCenter(layout.half(home=False).center())
    edge = marks.AMBER if setup.doubled else PALE_CHECKER.rim
    brush.box(face, PALE_CHECKER.face, 14, edge, 7 if setup.doubled else 2.5)
    brush.text(face, str(value), 50 if value < 100 else 30, PALE_CHECKER.ink, bold=True)


def _dice(brush: Brush, layout: Geometry, scene: Scene) -> None:
    look = checker_colours(scene, scene.setup.on_roll)
    for face, (spots, is_played) in zip(layout.dice(len(scene.dice)), scene.dice, strict=True):
        brush.painter.setOpacity(0.3 if is_played else 1)
        brush.box(face, look.face, 16, look.rim, 2.5)
        brush.spots(face, spots, look.ink)
    brush.painter.setOpacity(1)


def _player(brush: Brush, scene: Scene, seat: int, colours: Colours) -> None:
    line, look = geometry.strip(seat), checker_colours(scene, seat)
    brush.text(line, score_text(scene.setup, seat), _STRIP_TEXT, colours.muted, RIGHT)
    brush.disc(QPointF(line.left() + 20, line.center().y()), 17, look.face, colours.muted, 2.5)
    line.setLeft(line.left() + 54)
    texts = [(NAMES[seat], True)]
    if scene.show_pips and any(scene.setup.sides[seat]):
        texts.append((counted(pip_count(scene.setup.sides[seat]), "pip"), False))
    for text, bold in texts:
        brush.text(line, text, _STRIP_TEXT, colours.ink, LEFT, bold=bold)
        line.setLeft(line.left() + text_width(text, _STRIP_TEXT, bold=bold) + 24)
    if state := _state(scene, seat):
        centre = QPointF(line.left() + 68, line.center().y())
        brush.pill(centre, state, 27, colours.accent, colours.on_accent)


def _state(scene: Scene, seat: int) -> str:
    if scene.winner is not None:
        return "Winner" if seat == scene.winner else ""
    if seat != scene.setup.on_roll:
        return ""
    if not scene.setup.doubled:
        return "On roll"
    return "Doubles" if scene.setup.cube_seat is None else "Redoubles"


def board_image(scene: Scene, width: int = WIDTH) -> QImage:
    image = QImage(_size(width), QImage.Format.Format_RGB32)
    _paint(image, image.size(), scene)
    return image


def board_png(scene: Scene, width: int = WIDTH) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    board_image(scene, width).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def board_svg(scene: Scene) -> bytes:
    buffer, generator, size = QBuffer(), QSvgGenerator(), _size(WIDTH)
    generator.setOutputDevice(buffer)
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    generator.setTitle("Backgammon position")
    generator.setDescription("Drawn by Last Take")
    _paint(generator, size, scene)
    # Whoever opens the file may lack our font.
    return bytes(buffer.data().data()).replace(b'"Inter"', b'"Inter, Arial, sans-serif"')


def _size(width: int) -> QSize:
    return QSize(width, round(width * geometry.HEIGHT / geometry.WIDTH))


def _paint(device: QPaintDevice, size: QSize, scene: Scene) -> None:
    margin = size.width() / 60
    with painting(device) as brush:
        brush.box(QRectF(0, 0, size.width(), size.height()), LIGHT.surface)
        brush.painter.translate(margin, margin)
        paint_board(brush, QSizeF(size) - QSizeF(2 * margin, 2 * margin), scene, LIGHT)

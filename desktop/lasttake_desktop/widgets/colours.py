"""The two themes, and the boards to choose from."""

from msgspec import Struct


class Colours(Struct, frozen=True):
    dark: bool
    page: str
    surface: str
    sunken: str
    line: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    accent_wash: str
    good: str
    good_wash: str
    bad: str
    bad_wash: str
    warm: str
    warm_wash: str


LIGHT = Colours(
    dark=False,
    page="#f6f4ef",
    surface="#ffffff",
    sunken="#ebe8e0",
    line="#dcd8cd",
    ink="#1e2528",
    muted="#5f6a70",
    accent="#0f6e66",
    on_accent="#ffffff",
    accent_wash="#dcece8",
    good="#1a7340",
    good_wash="#e0f0e2",
    bad="#ad3a26",
    bad_wash="#f9e5df",
    warm="#96600a",
    warm_wash="#f8ecd0",
)

DARK = Colours(
    dark=True,
    page="#15191c",
    surface="#1f2529",
    sunken="#2a3237",
    line="#343d43",
    ink="#e9ecec",
    muted="#9ba6ac",
    accent="#54c4b3",
    on_accent="#0c2421",
    accent_wash="#1b3836",
    good="#72d096",
    good_wash="#1b3327",
    bad="#f2937f",
    bad_wash="#3c2522",
    warm="#eebd5f",
    warm_wash="#3a311d",
)


class BoardColours(Struct, frozen=True):
    frame: str
    tray: str
    field: str
    points: tuple[str, str]
    numbers: str = "#d9d6cc"


# For a printer, which should not have to lay down a dark frame.
_PAPER = BoardColours("#dcdcdc", "#f3f3f3", "#ffffff", ("#ececec", "#bdbdbd"), "#333333")
# Each board by day and by night.
BOARDS = {
    "paper": (_PAPER, _PAPER),
    "sand": (
        BoardColours("#39474a", "#2a3537", "#efe6d2", ("#cdb58b", "#6f9e96")),
        BoardColours("#303b3f", "#20282b", "#c4bca8", ("#a8936c", "#5b8a82")),
    ),
    "felt": (
        BoardColours("#553c2b", "#3d2a1e", "#4f8565", ("#d9c99f", "#a85442")),
        BoardColours("#46332a", "#2f221b", "#3f6d53", ("#a79b7a", "#8c4a3c")),
    ),
    "slate": (
        BoardColours("#343a46", "#252a33", "#e4e7ec", ("#b9c1ce", "#7f8fa9")),
        BoardColours("#2f3540", "#1f232b", "#6f7888", ("#8d97a8", "#525d72")),
    ),
}


class CheckerColours(Struct, frozen=True):
    face: str
    rim: str
    ring: str
    ink: str


PALE_CHECKER = CheckerColours(face="#fdfbf5", rim="#4a4a44", ring="#d9d3c3", ink="#1e2528")
DARK_CHECKER = CheckerColours(face="#24292d", rim="#0b0d0f", ring="#4b5359", ink="#ffffff")

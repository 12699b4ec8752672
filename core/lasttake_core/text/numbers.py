"""Numbers as a book prints them."""

MINUS = "−"


def fixed(value: float, places: int = 3) -> str:
    """With every decimal place, as an equity is printed, and a real minus sign."""
    return f"{round(value, places) + 0:.{places}f}".replace("-", MINUS)


def number(value: float, places: int = 3) -> str:
    """A number as a book prints it: a real minus sign and no trailing zeros."""
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def signed(value: float, places: int = 3) -> str:
    return ("+" if round(value, places) > 0 else "") + number(value, places)


def summed(*terms: float) -> str:
    """Such as "170 + 8 − 16"."""
    rest = [f"{MINUS if term < 0 else '+'} {number(abs(term))}" for term in terms[1:]]
    return " ".join([*map(number, terms[:1]), *rest])


def with_unit(figure: str, unit: str) -> str:
    return figure + (unit.removesuffix("s") if figure == "1" else unit)


def with_bound(figure: str, bound: str) -> str:
    """`bound` is "under" or "over" where the figure is only a limit."""
    return {"under": f"under {figure}", "over": f"over {figure}"}.get(bound, figure)

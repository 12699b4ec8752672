from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.collection import PositionRecord
from lasttake_core.collection.saved_positions import SortKey, browsed, title_of

XGID = "XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10"


def test_a_take_from_a_match_says_what_is_asked():
    take = PositionRecord("a", XGID, "87 v 75, money", played=CubeAction.TAKE)
    double = PositionRecord("b", XGID, "75 v 87, money", played=CubeAction.DOUBLE)
    assert (title_of(take), title_of(double)) == ("87 v 75, money, take or pass", double.title)
    assert browsed([take, double], "take or pass", SortKey.COST) == [take]

"""The known mistakes in races at a match score."""

from lasttake_core.decks.shared.slips import SlipId


class ScoreSlip(SlipId):
    IGNORED_SCORE = "match-score.ignored-score", "Ignored the score"
    REVERSED_SCORE = "match-score.reversed-score", "Read the score the wrong way round"
    IGNORED_CUBE_LEVEL = "match-score.ignored-cube-level", "Ignored the level of the cube"
    GAVE_CASH_POINT = "match-score.gave-cash-point", "Gave the point of the last take"
    MOVED_WRONG_WAY = "match-score.moved-wrong-way", "Moved the last take the wrong way"
    USED_LEADERS_NUMBER = "match-score.used-leaders-number", "Used the leader's number"
    IGNORED_RECUBE = "match-score.ignored-recube", "Ignored the recube", "match-score.recube-value"
    ADDED_RECUBE_VALUE = "match-score.added-recube-value", "Added the recube value"
    POINTS_NOT_SHARE = "match-score.points-not-share", "Took off points, not a share"
    TOOK_OFF_WHOLE_SHARE = "match-score.took-off-whole-share", "Took off the whole share"
    FORGOT_AUTOMATIC_RECUBE = "match-score.forgot-automatic-recube", "Forgot the automatic recube"
    PUT_GAIN_ON_TOP = "match-score.put-gain-on-top", "Put the gain on top", "match-score.take-point"
    DIVIDED_BY_GAIN_ALONE = (
        "match-score.divided-by-gain-alone",
        "Divided by the gain alone",
        "match-score.take-point",
    )
    STOPPED_AT_PASS = (
        "match-score.stopped-at-pass",
        "Stopped at the chance after a pass",
        "match-score.take-point",
    )

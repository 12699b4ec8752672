"""The one door to stored data, and the values that come through it.

The functions are for a folder on which no collection is open, such as one that needs repair.
"""

from lasttake_core.collection.collection import Collection, Job
from lasttake_core.store.backups import Backup, Shortfall
from lasttake_core.store.backups import latest_good as latest_good_backup
from lasttake_core.store.data_file import has_data, start_afresh
from lasttake_core.store.data_file import restore as restore_closed
from lasttake_core.store.locks import exclusive_use
from lasttake_core.store.races import PastRace, RaceTotals
from lasttake_core.store.records import AnswerRecord, ImportRecord, Mode, PositionRecord, Purpose
from lasttake_core.store.tallies import EstimateBand
from lasttake_core.study.learner import SkillState

__all__ = [
    "AnswerRecord",
    "Backup",
    "Collection",
    "EstimateBand",
    "ImportRecord",
    "Job",
    "Mode",
    "PastRace",
    "PositionRecord",
    "Purpose",
    "RaceTotals",
    "Shortfall",
    "SkillState",
    "exclusive_use",
    "has_data",
    "latest_good_backup",
    "restore_closed",
    "start_afresh",
]

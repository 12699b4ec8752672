"""What a learner is told of an answer: a first view to read in two seconds, and the rest."""

from lasttake_core.feedback.first_view import FirstView, Look, first_view
from lasttake_core.feedback.in_full import InFull, in_full
from lasttake_core.feedback.plays import as_answered

__all__ = ["FirstView", "InFull", "Look", "as_answered", "first_view", "in_full"]

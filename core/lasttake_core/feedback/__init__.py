"""What a learner is told of an answer: a first view to take in at a glance, and the rest."""

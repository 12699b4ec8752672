"""What the log says of the learner."""

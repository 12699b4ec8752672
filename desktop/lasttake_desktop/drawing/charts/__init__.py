"""The charts of Progress, of the analyser and of a race's review."""

"""Progress, the summary of a sitting, and the log as a spreadsheet."""

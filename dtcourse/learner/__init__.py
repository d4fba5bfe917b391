"""What a learner calls: from a lesson's cells, and as `dtcourse learn` and `dtcourse check`."""

"""From attempts to grades: the autograder's marks, hand marks, late work and totals."""

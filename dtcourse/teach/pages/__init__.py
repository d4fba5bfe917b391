"""What people read: feedback, the class report, worksheets and Formgrader's copy."""

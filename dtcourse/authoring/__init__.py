"""For the course's authors: building the notebooks and the site."""

"""The lessons: what their cells call, and building, copying and running them."""

"""The class's folder and the facts in it: its people, its settings and its released lessons."""

"""`rbf-lab key` and `rbf-lab mark`: the marking that a program can do."""

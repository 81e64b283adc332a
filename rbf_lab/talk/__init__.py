"""`rbf-lab present`: the tagged cells of a folder's notebooks, one to a screen."""

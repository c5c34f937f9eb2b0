"""A score pad's arithmetic: which numbers are sums, whether they are right, and who has won.

`plays.scored` is the entry point. These words have one meaning throughout the package:

A *play* is one game, written on one or more *sheets*. A *place* is a cell's position, and a *line*
a whole row or column. A *step* is a position along each player's line: a row, if the players have
columns. A cell's *readings* map each text that it may be to its probability. A *weight* or *factor*
is a likelihood ratio, and *evidence* is the logarithm of one. A *slip* is a person's mistake in
adding.
"""

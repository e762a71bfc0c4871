"""The network, which has learnt what a table is worth to each seat.

`piles`, `facts` and `outlook` work out what is so on a table, and `features` names what the
network is told of it. `weights` reads and writes a network's file, `network` adds up its weights,
and `evaluator` is what a search calls. `score` predicts the winner's points, `stakes` says what
those are worth in a match, and `match_evaluator` puts the two together.
"""

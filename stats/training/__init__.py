"""Training: a player's own slips, one-minute drills and daily puzzles. It moves no rating."""

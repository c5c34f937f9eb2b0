"""What each game can advise: the best that its pieces allow, and the best move."""

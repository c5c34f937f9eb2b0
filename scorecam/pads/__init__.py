"""A score pad's arithmetic: which numbers are sums, whether they hold, and who has won."""

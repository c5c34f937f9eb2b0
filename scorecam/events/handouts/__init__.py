"""What an event gives out: result files, standings to hang up, the seating, and slips."""

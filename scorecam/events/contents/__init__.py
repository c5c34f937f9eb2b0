"""What each file shows, whatever its name and wherever it lies in the event's folder."""

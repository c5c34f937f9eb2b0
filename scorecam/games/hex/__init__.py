"""What Take it Easy! and Take it to the Limit! have in common."""

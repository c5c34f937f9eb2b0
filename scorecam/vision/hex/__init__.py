"""The hex lattice layout, shared by Take it Easy! and Take it to the Limit!."""

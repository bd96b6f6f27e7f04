"""What agents and people make of a journey: its file, its alignment, its proof and its critique."""

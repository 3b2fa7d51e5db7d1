"""Each twin's section of a seed, and how it is planted."""

"""One agent in one world: what it is given, how it is minded, and the evidence that it leaves."""

"""What happened: the diff, the checks and the verdict, from files alone."""

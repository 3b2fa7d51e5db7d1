"""Speed and memory, beside two other emulators in one run: `make bench`."""

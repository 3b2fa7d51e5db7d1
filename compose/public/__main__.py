from twinyard.compose.cli import main

main()

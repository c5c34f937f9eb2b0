from scorecam.cli import main

main()

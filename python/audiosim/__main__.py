from ._runner.command import main

main()

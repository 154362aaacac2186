from senti.cli import main

main()
